import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import {
  type FileForecast,
  type PlanOptions,
  planPlaybooks,
  type SettingOverrides,
  Settings,
  UnderstudyError,
} from '@understudy/core';
import type { Baseline } from './describe.ts';
import { Checkout } from './revision.ts';

/** Plans the same command with a revision's files: its playbooks, roles, inventory, variables and ansible.cfg. */
export async function planRevision(
  checkout: Checkout,
  revision: string,
  playbooks: readonly string[],
  options: PlanOptions,
  overrides: SettingOverrides,
): Promise<Baseline> {
  const { cwd, environment, file } = options.settings;
  const moved = (path: string): string =>
    existsSync(resolve(cwd, path)) ? checkout.counterpartOf(resolve(cwd, path)) : path;
  const movedFile = (text: string): string => text.replace(/^@(.+)/s, (_, path) => `@${moved(path)}`);
  const lacking = playbooks.find((name) => existsSync(resolve(cwd, name)) && !moved(name).startsWith(checkout.root));
  if (lacking !== undefined) throw new UnderstudyError('usage', `--against: ${revision} has no ${lacking}`);
  const surroundings = {
    cwd: moved(cwd),
    environment: { ...environment, ...(file && { ANSIBLE_CONFIG: moved(file) }) },
  };
  const settings = new Settings(surroundings, overrides, () => {});
  // The revision's ansible.cfg may name an inventory that git does not keep.
  const configured = settings
    .get('DEFAULT_HOST_LIST')
    .map((path) => (existsSync(path) ? path : path.replace(checkout.root, checkout.original)));
  const forecast = await planPlaybooks(playbooks.map(moved), {
    ...options,
    onEvent: undefined,
    settings,
    inventory: options.inventory?.length ? options.inventory.map(moved) : configured,
    limit: options.limit && movedFile(options.limit),
    extraVars: options.extraVars?.map((each) => (typeof each === 'string' ? movedFile(each) : each)),
    vaultPasswordFiles: options.vaultPasswordFiles?.map((path) => resolve(cwd, path)),
    vaultIds: options.vaultIds?.map((id) =>
      id.replace(/[^@]+$/, (path) => (existsSync(resolve(cwd, path)) ? resolve(cwd, path) : path)),
    ),
  });
  const machines = forecast.machines.map((machine) => ({
    ...machine,
    files: new Map(
      [...machine.files].filter(([path, change]) => !path.startsWith(checkout.root) || changesContent(change)),
    ),
  }));
  return { revision, forecast: { ...forecast, machines }, from: checkout.root, to: checkout.original };
}

/** git keeps no owners and few modes, so a revision's files lack what an earlier run gave to those of the working tree. */
function changesContent({ before, after }: FileForecast): boolean {
  return before?.type !== after?.type || before?.content?.digests.sha1 !== after?.content?.digests.sha1;
}

/** Of the repository that holds the first playbook. */
export function checkOut(revision: string, [playbook = '']: readonly string[], { cwd }: Settings): Checkout {
  return new Checkout(existsSync(resolve(cwd, playbook)) ? dirname(resolve(cwd, playbook)) : cwd, revision);
}
