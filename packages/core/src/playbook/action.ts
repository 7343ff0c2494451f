import { NotInstalled } from '../config/absent.ts';
import { UnderstudyError } from '../errors/error.ts';
import type { Origin } from '../errors/origin.ts';
import { suggest } from '../errors/suggest.ts';
import type { ModuleReference, ModuleRegistry } from '../module/registry.ts';
import { isTemplate } from '../template/index.ts';
import { withoutBuiltinPrefix } from '../values/builtin-prefix.ts';
import { UnsafeText } from '../values/marked.ts';
import { toStr, typeName } from '../values/repr.ts';
import { type Dict, isDict, type Value } from '../values/value.ts';
import { copyOrigins, originOf } from '../yaml/origins.ts';
import { isKeyword, keywordsAt } from './keywords.ts';
import type { Located } from './located.ts';
import { member, parseError } from './located.ts';
import type { EngineAction } from './model.ts';
import { parseArguments, splitWords } from './split-arguments.ts';

export type LoaderAction = 'import_tasks' | 'import_role';

/** What a task does, whichever of the many ways it was written in. */
export interface Action {
  readonly name: string;
  /** The task's key that names the module, unless `action` or `local_action` does. */
  readonly key: string | undefined;
  readonly module: ModuleReference | EngineAction | LoaderAction | undefined;
  readonly args: Dict;
  readonly argsTemplate: Located | undefined;
}

const OWN_ACTIONS = ['meta', 'include_tasks', 'include_role', 'import_tasks', 'import_role'] as const;
const FREE_FORM = ['command', 'shell', 'raw', 'script', 'win_command', 'win_shell'];
const TAKES_BARE_TEXT = [...FREE_FORM, ...OWN_ACTIONS, 'include_vars', 'add_host', 'group_by', 'set_fact'];

/** The loader and the engine perform these themselves. */
export function isOwnAction(name: string): boolean {
  return OWN_ACTIONS.some((own) => own === withoutBuiltinPrefix(name));
}

export function parseAction(task: Dict, modules: ModuleRegistry, collections: readonly string[]): Action {
  const resolve = (name: string): Action['module'] =>
    OWN_ACTIONS.find((own) => own === withoutBuiltinPrefix(name)) ?? modules.resolve(name, collections);
  const { name, key, written } = findAction(task, resolve);
  const module = isTemplate(name) ? undefined : resolve(name);
  if (!module && !isTemplate(name)) throw unresolved(name, modules, originOf(task));
  return { name, key, module, ...parseAllArguments(name, written, member(task, 'args')) };
}

function unresolved(name: string, modules: ModuleRegistry, origin: Origin | undefined): UnderstudyError {
  const message = `couldn't resolve module/action '${name}'. This often indicates a misspelling, missing collection, or incorrect module path.`;
  const known = [...modules.namesLike(name), ...OWN_ACTIONS, ...keywordsAt('task', 'block')];
  const missing = modules.missingCollectionOf(name);
  if (missing && !suggest(name, known, 1)) return new NotInstalled('unknown-module', message, missing, origin);
  return new UnderstudyError('unknown-module', message, { origin, hint: suggest(name, known) });
}

function findAction(
  task: Dict,
  resolve: (name: string) => Action['module'],
): { name: string; key?: string; written: Located } {
  const at = { origin: originOf(task) };
  if (task.has('action') && task.has('local_action'))
    throw parseError('action and local_action are mutually exclusive', at);
  const keyword = member(task, 'action') ?? member(task, 'local_action');
  const others = [...task.keys()]
    .map(toStr)
    .filter((key) => !isKeyword(key, 'task', 'handler') && !key.startsWith('with_'));
  const known = others.filter((key) => resolve(key));
  const named = keyword && splitActionKeyword(keyword);

  // Without `action`, whatever is no keyword is taken for a module, so a misspelt keyword is reported as a second one.
  const rivals = named ? [named.name, ...known] : known.length > 0 ? others : [];
  if (rivals.length > 1) {
    const stranger = rivals.find((key) => !resolve(key));
    throw parseError(
      `conflicting action statements: ${rivals.slice(0, 2).join(', ')}`,
      at,
      stranger && suggest(stranger, keywordsAt('task')),
    );
  }
  if (named) return named;
  const [key] = others;
  if (key === undefined) throw parseError('no module/action detected in task.', at);
  return { name: key, key, written: { value: task.get(key) ?? null, origin: originOf(task, key) } };
}

/** `action: copy src=a`, or `action: {module: copy, src: a}`. */
function splitActionKeyword({ value, origin }: Located): { name: string; written: Located } {
  const text = isDict(value) ? value.get('module') : value;
  if (typeof text !== 'string') throw parseError('no module/action detected in task.', { origin });
  const name = splitWords(text, origin)[0]?.text ?? '';
  const rest = text.slice(text.indexOf(name) + name.length).trimStart();
  if (!isDict(value)) return { name, written: { value: rest, origin } };

  const nested = value.get('args') ?? null;
  const members = [...value].filter(([key]) => key !== 'module' && key !== 'args');
  const parts = [argumentsIn(name, { value: rest, origin }), argumentsIn(name, { value: nested, origin })];
  return {
    name,
    written: { value: copyOrigins(value, new Map([...members, ...parts.flatMap((part) => [...part])])), origin },
  };
}

function parseAllArguments(
  name: string,
  written: Located,
  extra: Located | undefined,
): Pick<Action, 'args' | 'argsTemplate'> {
  let args = argumentsIn(name, written);
  let argsTemplate: Located | undefined;
  if (isDict(extra?.value)) args = copyOrigins(args, new Map([...extra.value, ...args]));
  else if (extra && typeof extra.value === 'string' && isTemplate(extra.value)) argsTemplate = extra;
  else if (extra)
    throw parseError("'args' must be a dictionary, or a template that gives one, such as '{{ options }}'", extra);

  const reserved = [...args.keys()].map(toStr).find((key) => key.startsWith('_ansible_'));
  if (reserved !== undefined)
    throw parseError(
      `The parameter '${reserved}' of ${name} has the prefix '_ansible_', which is reserved for internal use only.`,
      written,
    );

  const bare = args.get('_raw_params');
  if (bare === undefined || isTemplate(name) || TAKES_BARE_TEXT.includes(shortName(name)))
    return { args, argsTemplate };
  if (typeof bare !== 'string' || !isTemplate(bare)) {
    throw parseError(
      `this task '${name}' has extra params, which is only allowed in the following modules: ${TAKES_BARE_TEXT.join(', ')}`,
      written,
    );
  }
  args.delete('_raw_params');
  return { args, argsTemplate: { value: bare, origin: written.origin } };
}

function argumentsIn(name: string, { value, origin }: Located): Dict {
  if (value === null) return new Map();
  if (isDict(value)) return copyOrigins(value, new Map(value));
  const isFreeForm = FREE_FORM.includes(shortName(name));
  if (typeof value === 'string') return parseArguments(value, isFreeForm, origin);
  if (value instanceof UnsafeText) {
    const args = [...parseArguments(value.text, isFreeForm, origin)];
    return new Map(args.map(([key, text]): [Value, Value] => [key, new UnsafeText(toStr(text))]));
  }
  throw parseError(`unexpected parameter type in action: <class '${typeName(value)}'>`, { origin });
}

function shortName(name: string): string {
  return name.replace(/^ansible\.(builtin|legacy|windows)\./, '');
}
