import type { Task } from '../../playbook/model.ts';
import { withoutBuiltinPrefix } from '../../values/builtin-prefix.ts';
import { repr, toStr } from '../../values/repr.ts';
import { optional } from '../../values/signature.ts';
import type { Value } from '../../values/value.ts';
import type { Visit } from './walk.ts';

// What a task may do to the rest of its run. Each errs on the side of yes, which only turns a stop into a warning.

/** Modules that can put any file anywhere. */
const OPEN_ENDED = /^(command|shell|raw|script|expect|git|subversion|unarchive|pip|.*\.(make|synchronize))$/;
/** A command line that plainly installs nothing. */
const PLAIN_COMMAND =
  /^(\/\S*\/)?(true|false|echo|printf|touch|mkdir|date|sleep|test|id|cat|ls|uname|hostname)\b[^;&|`\n]*$/;
const NAMES_PLUGINS = /collections|_plugins|\blibrary\b|\broles\b/;
const ENDS_AS_SOURCE = /(\.(ya?ml|j2|py|[jt]s)|\}\})\s*$/;
const ANYTHING = '{{ anything }}';
/** Modules that only change variables, or print. */
const INERT = /^(debug|assert|fail|set_fact|set_stats|include_vars|add_host|group_by|pause|validate_argument_spec)$/;

function moduleOf({ module }: Task): string {
  return typeof module === 'object' ? withoutBuiltinPrefix(module.name) : (module ?? '');
}

function metaActionOf(task: Task): string | undefined {
  return task.module === 'meta' ? toStr(task.args.get('_raw_params') ?? '') : undefined;
}

/** Whether it is an include, or names a module, that could turn out to be anything. */
function isUnknown({ task, included }: Visit): boolean {
  if (task.module !== 'include_tasks' && task.module !== 'include_role') return task.module === undefined;
  return included === undefined || included.basis === 'likely' || included.faults.length > 0;
}

export function mayEndPlay(visit: Visit): boolean {
  return isUnknown(visit) || /end_|\{/.test(metaActionOf(visit.task) ?? '');
}

export function mayAddHosts(visit: Visit): boolean {
  return isUnknown(visit) || mayRemoveHosts(visit) || /^(add_host|group_by)$/.test(moduleOf(visit.task));
}

export function mayRemoveHosts({ task }: Visit): boolean {
  return /refresh_inventory|\{/.test(metaActionOf(task) ?? '');
}

export function mayTouchHost({ task }: Visit): boolean {
  return typeof task.module !== 'string' && !INERT.test(moduleOf(task));
}

/** `isLocal` says whether the play has the controller among its hosts. */
function actsOnController({ task }: Visit, isLocal: boolean): boolean {
  const { keywords } = task.inherited;
  return (
    isLocal || keywords.has('delegate_to') || keywords.has('connection') || /fetch$|synchronize$/.test(moduleOf(task))
  );
}

/** Whether it says that it installs collections, roles or plugins. */
export function seemsToInstall(visit: Visit, isLocal: boolean): boolean {
  const text = `${visit.task.action} ${repr([visit.task.args, visit.task.loop?.value ?? null])}`;
  return mayTouchHost(visit) && (/galaxy/.test(text) || (actsOnController(visit, isLocal) && NAMES_PLUGINS.test(text)));
}

/** Whether it may write a file of tasks, a template or a plugin on the controller. */
export function mayWriteSources(visit: Visit, isLocal: boolean): boolean {
  return isUnknown(visit) || seemsToInstall(visit, isLocal) || ENDS_AS_SOURCE.test(writtenBy(visit, isLocal) ?? '');
}

export function mayWriteFiles(visit: Visit, isLocal: boolean): boolean {
  return writtenBy(visit, isLocal) !== undefined;
}

/** Text that ends in the name of what a task may write on the controller; undefined if it writes nothing there. */
function writtenBy(visit: Visit, isLocal: boolean): string | undefined {
  const { task } = visit;
  if (!mayTouchHost(visit) || !actsOnController(visit, isLocal)) return undefined;
  const argument = (...names: string[]): Value | undefined => names.map((name) => task.args.get(name)).find(Boolean);
  if (task.argsTemplate) return ANYTHING;
  if (!OPEN_ENDED.test(moduleOf(task))) return optional(argument('dest', 'path'), toStr);
  const line = toStr(argument('_raw_params', 'cmd') ?? '').trim();
  if (!PLAIN_COMMAND.test(line)) return ANYTHING;
  return />|touch/.test(line) ? line : undefined;
}
