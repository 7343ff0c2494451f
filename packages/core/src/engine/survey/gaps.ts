import { howToInstall, NotInstalled } from '../../config/absent.ts';
import { UnderstudyError } from '../../errors/error.ts';
import type { Origin } from '../../errors/origin.ts';
import type { Task } from '../../playbook/model.ts';
import type { PluginKind } from '../../template/api.ts';
import { builtInPlugin, hintForUnknown } from '../../template/index.ts';
import type { Project } from '../project.ts';

/** A module, plugin or collection that a playbook names, and that is not there. */
export interface Gap {
  readonly message: string;
  readonly hint: string | undefined;
  readonly origin: Origin | undefined;
  /** Installing a collection would close it. Otherwise it is a mistake, which Ansible would meet too. */
  readonly isInstallable: boolean;
}

/** It is the same wherever the plugin is used. */
export type PluginGap = Omit<Gap, 'origin'>;

export async function gapOfModule(
  { extensions, collections }: Project,
  { module, origin }: Task,
): Promise<Gap | undefined> {
  if (typeof module !== 'object') return undefined;
  const { name, file, missingCollection, isAction } = module;
  if (missingCollection !== undefined) {
    const message = `Understudy has no module '${name}', and no installed collection has it either`;
    const hint = howToInstall(missingCollection, collections.folderOf(missingCollection) !== undefined);
    return { message, hint, origin, isInstallable: true };
  }
  const unmet = file?.endsWith('.py') && !isAction ? await extensions.unmetImport(file) : undefined;
  if (!unmet) return undefined;
  const [, collection] = /^ansible_collections\.(\w+\.\w+)/.exec(unmet) ?? [];
  const hint = collection
    ? howToInstall(collection)
    : 'Install ansible-core on the controller, in a version that has it.';
  return { message: `The module '${name}' imports ${unmet}, which is not there`, hint, origin, isInstallable: true };
}

/** If a fault in loading is about a name. */
export function gapOfFault(fault: UnderstudyError): Gap | undefined {
  const { message, hint, origin } = fault;
  const isInstallable = fault instanceof NotInstalled;
  const isGap = isInstallable || fault.subcode === 'unknown-module' || fault.subcode === 'plugin-removed';
  return isGap ? { message, hint, origin, isInstallable } : undefined;
}

/** It runs a file of the user's only if nothing else shows that there is such a plugin. */
export async function gapOfPlugin(project: Project, kind: PluginKind, name: string): Promise<PluginGap | undefined> {
  const { extensions } = project;
  const gap = gapUnlessBuiltIn(project, kind, name);
  try {
    return !gap || extensions.seemsToHave(kind, name) || (await extensions.locate(kind, name)) ? undefined : gap;
  } catch (error) {
    if (!(error instanceof UnderstudyError)) throw error;
    return {
      message: error.message,
      hint: error.hint,
      isInstallable: false,
    };
  }
}

/** For a plugin that none of the user's files has. */
export function gapUnlessBuiltIn({ extensions }: Project, kind: PluginKind, name: string): PluginGap | undefined {
  const { name: target, missingCollection } = extensions.routeOf(kind, name);
  if (builtInPlugin(kind, target)) return undefined;
  return {
    message: `There is no ${kind} named '${name}'`,
    hint: hintForUnknown(kind, name, missingCollection),
    isInstallable: missingCollection !== undefined,
  };
}
