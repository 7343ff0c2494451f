import { UnderstudyError } from '../../errors/error.ts';
import type { PlaybookServices } from '../../playbook/context.ts';
import type { Value } from '../../values/value.ts';
import type { Project } from '../project.ts';

/** Lookups that only read, and so may be run before their time. */
const HARMLESS_LOOKUPS = new Set(['dict', 'env', 'fileglob', 'first_found', 'items', 'list', 'vars']);

/** Reading a host's variables would fix them before earlier tasks have had their say. */
export const NO_HOSTVARS = new Map<string, Value>([['hostvars', new Map()]]);

/** For loading what a run has not come to, and may never. Its templates run no program and no plugin of the user's. */
export function surveyServices(
  project: Project,
  listeners: Pick<PlaybookServices, 'deprecate' | 'tolerate'>,
): PlaybookServices {
  const { settings, files, variables, modules, collections, pluginFolders } = project;
  const warn = (): void => {};
  const templar = project.createTemplar({ plugins: undefined, lookups: HARMLESS_LOOKUPS, warn, deprecate: warn });
  return { settings, files, variables, modules, collections, pluginFolders, templar, warn, ...listeners };
}

/** Undefined if the input is at fault. A survey goes on without it, and leaves the error to the run. */
export async function ifPossible<T>(work: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof UnderstudyError) return undefined;
    throw error;
  }
}
