import type { Lease } from '../connection/api.ts';
import { hasCode, UnderstudyError } from '../errors/error.ts';
import type { Origin } from '../errors/origin.ts';
import type { Module } from '../module/define.ts';
import type { Invoked } from '../module/invoke.ts';
import type { ModuleReference } from '../module/registry.ts';
import { collectionsOf } from '../playbook/inherited.ts';
import type { Located } from '../playbook/located.ts';
import { parseArguments } from '../playbook/split-arguments.ts';
import type { Rendered } from '../template/api.ts';
import type { Bindings } from '../template/bindings.ts';
import { isTemplate, OMIT } from '../template/index.ts';
import { toDict } from '../values/data.ts';
import { toStr } from '../values/repr.ts';
import { type Dict, isDict, type Value } from '../values/value.ts';
import { originOf } from '../yaml/origins.ts';
import type { TaskContext } from './context.ts';
import type { Effect } from './effects.ts';
import { moduleDefaults } from './module-defaults.ts';
import type { Attempt } from './outcome.ts';

/** A module with its rendered arguments. */
export interface Call {
  readonly module: Module;
  readonly calledAs: string;
  readonly args: Dict;
  /** How each argument was rendered, which says whether a host had a hand in it. */
  readonly rendered: Map<Value, Rendered>;
}

/** One call of a module. */
export interface CallInProgress {
  readonly call: Call;
  readonly lease: Lease;
  readonly noLog: boolean;
  /** Where what it asks of the run is collected. */
  readonly effects: Effect[];
  /** Runs another module on the same lease. `context` gives it other variables than the task's. */
  invoke(call: Call, checkMode?: boolean, context?: TaskContext): Promise<Invoked>;
}

/** Arguments come from `module_defaults`, then from a template for all of them, then from the task; the last wins. */
export async function renderCall(context: TaskContext): Promise<Call> {
  const { task } = context.inputs;
  const calledAs = task.module ? task.action : toStr((await render(context, task.action, task.origin)).value);
  const module = await (typeof task.module === 'object' ? task.module : findModule(context, calledAs)).load();
  const call = await withDefaults(context, module, calledAs);
  if (task.argsTemplate) await addTemplate(context, call, task.argsTemplate);
  await addArguments(context, call, task.args);
  return call;
}

/** For one module that calls another. */
export async function callWith(context: TaskContext, name: string, args: Dict): Promise<Call> {
  const call = await withDefaults(context, await findModule(context, name).load(), name);
  for (const [key, value] of args) set(call, key, { value, trusted: false });
  return call;
}

/** `apply` holds keywords, which are rendered for the included tasks. */
export async function renderInclude(context: TaskContext, loopVariables: Bindings): Promise<Attempt> {
  const { args, origin } = context.inputs.task;
  const rendered: Dict = new Map();
  for (const [key, written] of args) {
    const value = key === 'apply' ? OMIT : (await render(context, written, origin)).value;
    if (value !== OMIT) rendered.set(key, value);
  }
  return {
    result: toDict({ changed: false, include_args: rendered }),
    includes: [{ args: rendered, loopVariables, label: undefined }],
  };
}

function findModule({ inputs: { task, services } }: TaskContext, name: string): ModuleReference {
  const reference = services.modules.resolve(name, collectionsOf(task.inherited));
  if (reference) return reference;
  throw new UnderstudyError('module-not-found', `The module ${name} was not found in configured module paths`);
}

async function withDefaults(context: TaskContext, module: Module, calledAs: string): Promise<Call> {
  const call = { module, calledAs, args: new Map(), rendered: new Map() };
  if (!context.inputs.task.inherited.keywords.has('module_defaults')) return call;
  for (const defaults of moduleDefaults(context.inputs, module)) await addTemplate(context, call, defaults);
  return call;
}

async function addTemplate(context: TaskContext, call: Call, { value: written, origin }: Located): Promise<void> {
  if (isDict(written)) return addArguments(context, call, written);
  const rendered = await render(context, written, origin);
  const { value } = rendered;
  if (!isDict(value))
    throw new UnderstudyError('bad-task', `invalid or malformed argument: '${toStr(value)}' is not a dictionary`, {
      origin,
    });
  setEach(call, value, rendered);
}

async function addArguments(context: TaskContext, call: Call, args: Dict): Promise<void> {
  for (const [key, written] of args) {
    const origin = originOf(args, key) ?? context.inputs.task.origin;
    const name = typeof key === 'string' && isTemplate(key) ? (await render(context, key, origin)).value : key;
    const rendered = call.module.unrendered?.includes(toStr(name))
      ? await asConditions(context, written, origin)
      : await render(context, written, origin);
    if (name === '_raw_params' && !('_raw_params' in call.module.parameters.properties)) spread(call, rendered, origin);
    else set(call, name, rendered);
  }
}

/** For a module that takes no bare text, a template may stand for all its arguments. */
function spread(call: Call, rendered: Rendered, origin: Origin | undefined): void {
  const { value, trusted } = rendered;
  const args = isDict(value)
    ? value
    : trusted
      ? parseArguments(toStr(value), false, origin)
      : new Map([['_raw_params', value]]);
  setEach(call, args, rendered);
}

/** For arguments that were rendered together. */
function setEach(call: Call, args: Dict, { trusted, marked }: Rendered): void {
  for (const [key, value] of args)
    set(call, key, { value, trusted, marked: isDict(marked) ? marked.get(key) : undefined });
}

/** Conditions stay as they are written, unless one template stands for a list of them. */
async function asConditions(context: TaskContext, written: Value, origin: Origin | undefined): Promise<Rendered> {
  const isOneTemplate = typeof written === 'string' && /^\{\{((?!\}\}).)*\}\}$/s.test(written);
  const rendered = isOneTemplate ? await render(context, written, origin) : undefined;
  return rendered && Array.isArray(rendered.value) ? rendered : { value: written, trusted: true };
}

function set(call: Call, key: Value, rendered: Rendered): void {
  if (rendered.value === OMIT) return;
  const value = withoutOmitted(rendered.value);
  call.args.set(key, value);
  call.rendered.set(key, {
    value,
    trusted: rendered.trusted,
    marked: rendered.marked && withoutOmitted(rendered.marked),
  });
}

/** `omit` removes a member of a dict at any depth. What has none is not copied. */
function withoutOmitted(value: Value): Value {
  if (!hasOmitted(value)) return value;
  if (Array.isArray(value)) return value.map(withoutOmitted);
  return isDict(value)
    ? new Map([...value].filter(([, member]) => member !== OMIT).map(([key, member]) => [key, withoutOmitted(member)]))
    : value;
}

function hasOmitted(value: Value): boolean {
  if (Array.isArray(value)) return value.some(hasOmitted);
  if (isDict(value)) for (const member of value.values()) if (member === OMIT || hasOmitted(member)) return true;
  return false;
}

async function render({ inputs, scope }: TaskContext, value: Value, origin: Origin | undefined): Promise<Rendered> {
  try {
    return await inputs.services.templar.render(value, scope, origin);
  } catch (error) {
    if (hasCode(error, 'undefined'))
      throw error.withMessage(
        `The task includes an option with an undefined variable. The error was: ${error.message}`,
      );
    throw error;
  }
}
