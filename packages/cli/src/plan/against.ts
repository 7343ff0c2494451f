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
  playbooks: readonly string[],
  options: PlanOptions,
  overrides: SettingOverrides,
): Promise<Baseline> {
  const { revision, root, original } = checkout;
  const { cwd } = options.settings;
  const names = playbooks.map((name) => moved(checkout, cwd, name));
  const lacking = playbooks.find((name, at) => existsSync(resolve(cwd, name)) && !names[at]?.startsWith(root));
  if (lacking !== undefined) throw new UnderstudyError('usage', `--against: ${revision} has no ${lacking}`);
  const forecast = await planPlaybooks(names, optionsIn(checkout, options, overrides));
  const machines = forecast.machines.map((machine) => {
    const files = [...machine.files].filter(([path, change]) => !path.startsWith(root) || changesContent(change));
    return { ...machine, files: new Map(files) };
  });
  return { revision, forecast: { ...forecast, machines }, from: root, to: original };
}

/** The working tree's plan has shown the warnings. */
function optionsIn(checkout: Checkout, options: PlanOptions, overrides: SettingOverrides): PlanOptions {
  const { cwd, environment, file } = options.settings;
  const move = (path: string): string => moved(checkout, cwd, path);
  const moveFile = (text: string): string => text.replace(/^@(.+)/s, (_, path) => `@${move(path)}`);
  const config = file && { ANSIBLE_CONFIG: move(file) };
  const settings = new Settings({ cwd: move(cwd), environment: { ...environment, ...config } }, overrides, () => {});
  // The revision's ansible.cfg may name an inventory that git does not keep.
  const unlessMissing = (path: string): string =>
    existsSync(path) ? path : path.replace(checkout.root, checkout.original);
  return {
    ...options,
    settings,
    onEvent: undefined,
    inventory: options.inventory?.length
      ? options.inventory.map(move)
      : settings.get('DEFAULT_HOST_LIST').map(unlessMissing),
    limit: options.limit && moveFile(options.limit),
    extraVars: options.extraVars?.map((each) => (typeof each === 'string' ? moveFile(each) : each)),
    vaultPasswordFiles: options.vaultPasswordFiles?.map(move),
    vaultIds: options.vaultIds?.map((id) => id.replace(/[^@]+$/, move)),
  };
}

/** An argument that names no file, such as a list of hosts, stays as it is. */
function moved(checkout: Checkout, cwd: string, argument: string): string {
  const path = resolve(cwd, argument);
  return existsSync(path) ? checkout.counterpartOf(path) : argument;
}

/** git keeps no owners and few modes, so a revision's files lack what an earlier run gave to those of the working tree. */
function changesContent({ before, after }: FileForecast): boolean {
  return before?.type !== after?.type || before?.content?.digests.sha1 !== after?.content?.digests.sha1;
}

/** Of the repository that holds the first playbook. */
export function checkOut(revision: string, [playbook = '']: readonly string[], { cwd }: Settings): Checkout {
  return new Checkout(existsSync(resolve(cwd, playbook)) ? dirname(resolve(cwd, playbook)) : cwd, revision);
}
