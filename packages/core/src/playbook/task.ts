import { NO_BINDINGS } from '../template/bindings.ts';
import { toStr } from '../values/repr.ts';
import { type Dict, isDict } from '../values/value.ts';
import { copyOrigins, originOf } from '../yaml/origins.ts';
import type { Action } from './action.ts';
import type { LoadContext } from './context.ts';
import { includeArguments } from './include-arguments.ts';
import { addKeywords, checkKeywords, isVariableName, varsOf } from './inherited.ts';
import type { Level } from './keywords.ts';
import { member, parseError } from './located.ts';
import type { Inherited, Loop, Task } from './model.ts';
import { modernArguments } from './removed-forms.ts';
import { tagsOf } from './tags.ts';

const LOOP_CONTROLS = ['loop_var', 'index_var', 'label', 'pause', 'extended', 'extended_allitems', 'break_when'];

/** A task that stays one when the play runs: anything but an import. */
export async function loadTask(
  written: Dict,
  action: Action & { readonly module: Task['module'] },
  enclosing: Inherited,
  isHandler: boolean,
  context: LoadContext,
): Promise<Task> {
  const { module } = action;
  const origin = originOf(written);
  const isInclude = module === 'include_tasks' || module === 'include_role';
  const entry = keywordsIn(written, action);
  checkTaskKeywords(entry, module, isHandler, context);

  const vars = varsOf(entry);
  const inherited = {
    ...enclosing,
    keywords: addKeywords(enclosing.keywords, entry, 'task', true),
    vars: vars.size > 0 ? [...enclosing.vars, vars] : enclosing.vars,
    includeParams: isInclude && vars.size > 0 ? [...enclosing.includeParams, vars] : enclosing.includeParams,
  };
  return {
    kind: 'task',
    name: toStr(entry.get('name') ?? ''),
    origin,
    action: action.name,
    module,
    args: isInclude
      ? includeArguments(module, action.args, origin)
      : modernArguments(action.name, action.args, origin, context.services.deprecate),
    argsTemplate: action.argsTemplate,
    loop: loopOf(written),
    inherited,
    enclosing,
    vars,
    tags: await tagsOf(inherited, context),
    isHandler,
  };
}

/** The task without its module and its `with_*`. */
export function keywordsIn(written: Dict, action: Action): Dict {
  const entry = new Map([...written].filter(([key]) => key !== action.key && !toStr(key).startsWith('with_')));
  if (entry.has('local_action')) entry.set('delegate_to', 'localhost');
  return copyOrigins(written, entry);
}

function checkTaskKeywords(entry: Dict, module: Task['module'], isHandler: boolean, { services }: LoadContext): void {
  const [what, level]: [string, Level] =
    module === 'include_tasks'
      ? ['TaskInclude', 'include']
      : module === 'include_role'
        ? ['IncludeRole', 'include']
        : ['Task', 'task'];
  if (services.settings.get('INVALID_TASK_ATTRIBUTE_FAILED'))
    checkKeywords(entry, what, level, isHandler ? 'handler' : level);
  const register = member(entry, 'register');
  const names = register ? (isDict(register.value) ? [...register.value.keys()] : [register.value]).map(toStr) : [];
  const invalid = names.find((name) => !isVariableName(name) || (name === '_task' && isDict(register?.value)));
  if (invalid !== undefined) {
    throw parseError(`Invalid variable name in 'register' specified: '${invalid}'`, register);
  }
}

export function loopOf(task: Dict): Loop | undefined {
  const keys = [...task.keys()]
    .map(toStr)
    .filter((key) => key.startsWith('with_') || (key === 'loop' && task.get(key) !== null));
  const [key, second] = keys;
  if (key === undefined) return undefined;
  if (second !== undefined)
    throw parseError(`duplicate loop in task: ${second.replace('with_', '')}`, member(task, second));
  const written = member(task, key);
  if (!written) throw parseError(`you must specify a value when using ${key}`, { origin: originOf(task) });

  const control = task.get('loop_control') ?? new Map();
  if (!isDict(control)) {
    const message =
      'the `loop_control` value must be specified as a dictionary and cannot be a variable itself (though it can contain variables)';
    throw parseError(message, member(task, 'loop_control'));
  }
  const stranger = [...control.keys()].find((name) => !LOOP_CONTROLS.includes(toStr(name)));
  if (stranger !== undefined)
    throw parseError(`'${toStr(stranger)}' is not a valid attribute for a LoopControl`, member(control, stranger));
  return { ...written, lookup: key === 'loop' ? undefined : key.slice('with_'.length), control };
}

/** A `meta` task that the user did not write, and never sees. */
export function implicitMeta(action: 'flush_handlers' | 'role_complete', around: Inherited): Task {
  const inherited = { ...around, keywords: new Map() };
  return {
    kind: 'task',
    name: '',
    origin: undefined,
    action: 'meta',
    module: 'meta',
    args: new Map([['_raw_params', action]]),
    argsTemplate: undefined,
    loop: undefined,
    inherited,
    enclosing: inherited,
    vars: NO_BINDINGS,
    tags: [],
    isHandler: false,
    implicit: action,
  };
}
