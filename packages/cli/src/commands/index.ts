import type { Command } from '../command.ts';

// biome-ignore format: one command a line
export const COMMANDS: ReadonlyMap<string, [summary: string, load: () => Promise<{ default: Command }>]> = new Map([
  ['playbook', ['run playbooks, like ansible-playbook', () => import('./playbook.ts')]],
  ['plan', ['show what a run would change, and change nothing', () => import('./plan.ts')]],
  ['check', ['find what would stop a playbook, without touching a host', () => import('./check.ts')]],
  ['explain', ["show where a host's variable comes from", () => import('./explain.ts')]],
  ['report', ['merge event files into one recap and report', () => import('./report.ts')]],
  ['adhoc', ['run one task, like ansible', () => import('./adhoc.ts')]],
  ['inventory', ['show the inventory, like ansible-inventory', () => import('./inventory.ts')]],
  ['vault', ['encrypt and decrypt, like ansible-vault', () => import('./vault.ts')]],
  ['config', ['show the settings, like ansible-config', () => import('./config.ts')]],
  ['doc', ["show a module's parameters, like ansible-doc", () => import('./doc.ts')]],
  ['new', ['write a module to start from, with its test', () => import('./new.ts')]],
  ['galaxy', ['install roles and collections, like ansible-galaxy', () => import('./galaxy.ts')]],
  ['pull', ['fetch a repository and run its playbook here, like ansible-pull', () => import('./pull.ts')]],
  ['completion', ['print the script that completes commands in bash, zsh or fish', async () => ({ default: (await import('./completion.ts')).completionFor(COMMANDS) })]],
]);
