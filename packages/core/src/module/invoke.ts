import type { Host } from '../connection/host.ts';
import { HostError } from '../connection/host-error.ts';
import { messageOf, UnderstudyError } from '../errors/error.ts';
import { Unknown } from '../errors/unknown.ts';
import { type Data, toDict, toValue } from '../values/data.ts';
import { splitLines } from '../values/strings.ts';
import { type Dict, isDict } from '../values/value.ts';
import { checkArguments, type NullMeaning, type Params } from './check.ts';
import { constraintFault } from './constraints.ts';
import type { Controller } from './controller.ts';
import type { Module, ModuleContext } from './define.ts';
import { ModuleFailure } from './result.ts';
import type { ParameterSchema } from './schema.ts';
import { maskSecrets } from './secrets.ts';
import { inCheckMode } from './watch-changes.ts';

export interface Invoked {
  readonly result: Dict;
  /** For a failure: what can be said of it beyond the result. */
  readonly error?: Partial<Pick<UnderstudyError, 'origin' | 'hint' | 'trail'>> | undefined;
}

/**
 * Checks the arguments, runs the module, and gives its result as a dict. Whatever the module does wrong is a failed
 * result; only what ends the task outright (a lost host, a refused sudo, a timeout) is thrown.
 */
export async function invokeModule(
  module: Module,
  calledAs: string,
  context: Omit<ModuleContext, 'params'>,
): Promise<Invoked> {
  const nulls = nullMeaning(module, context.controller);
  const { params, faults, hint, secrets, warnings } = checkArguments(module.parameters, context.args, calledAs, nulls);
  for (const warning of warnings) context.controller.warn(warning);
  const fault = faults[0] ?? (await constraintFault(module.parameters, params));
  const skips = context.checkMode && !module.supportsCheckMode;

  let invoked: Invoked;
  if (fault !== undefined && !(skips && module.skipsUnchecked))
    invoked = { result: toDict({ failed: true, msg: fault }), error: { hint } };
  else if (skips) {
    invoked = { result: toDict({ skipped: true, msg: `remote module (${calledAs}) does not support check mode` }) };
  } else invoked = await run(module, params, context);

  const { result, error } = invoked;
  // A module that checks its own arguments also reports them itself, or not at all.
  const isChecked = module.kind !== 'controller' && !isUnchecked(module);
  if (isChecked && !result.has('invocation')) result.set('invocation', invocationOf(module, params));
  const masked = secrets.length > 0 ? maskSecrets(result, secrets) : result;
  return { result: withLines(isDict(masked) ? masked : result), error };
}

function nullMeaning({ checksNulls }: Module, { dialect }: Controller): NullMeaning {
  if (!checksNulls) return 'absent';
  return dialect.name === 'native' ? 'empty' : 'refused';
}

async function run(module: Module, params: Params, context: Omit<ModuleContext, 'params'>): Promise<Invoked> {
  try {
    if (module.kind !== 'controller') await expandPaths(module.parameters, params, context.host);
    const host = context.checkMode ? inCheckMode(context.host, module.name) : context.host;
    const result = await module.run({ params: params as never, ...context, host });
    return { result: isDict(result) ? new Map(result) : toDict(result) };
  } catch (error) {
    if (context.signal.aborted || error instanceof Unknown) throw error;
    if (error instanceof UnderstudyError && endsTask(error, module)) throw error;
    if (error instanceof UnderstudyError) return { result: toDict({ failed: true, msg: error.message }), error };
    if (error instanceof ModuleFailure)
      return {
        result: toDict({ msg: error.message, ...error.result, failed: true }),
        error: error.cause instanceof UnderstudyError ? error.cause : error.hint ? error : undefined,
      };
    if (error instanceof HostError) return { result: toDict({ failed: true, msg: error.message }) };
    const exception = error instanceof Error ? error.stack : undefined;
    const place = /\n\s+at (?:.*\()?(?:file:\/\/)?(\/.*?:\d+):\d+\)?/.exec(exception ?? '')?.[1];
    const msg = `The module ${module.name} threw${place ? ` at ${place}` : ''}: ${messageOf(error)}`;
    return { result: toDict({ failed: true, msg, exception }) };
  }
}

function isUnchecked({ parameters }: Module): boolean {
  return parameters.additionalProperties === true && Object.keys(parameters.properties).length === 0;
}

/** Such an error is no result of the module's, so `failed_when` and `until` have no say in it. */
function endsTask({ code, subcode }: UnderstudyError, { kind }: Module): boolean {
  return (
    kind === 'controller' ||
    subcode === 'task-aborted' ||
    ['unreachable', 'become', 'unsupported', 'limit'].includes(code)
  );
}

async function expandPaths({ properties = {} }: ParameterSchema, params: Params, host: Host): Promise<void> {
  const needsIt = (path: unknown): path is string => typeof path === 'string' && /^~|\$/.test(path);
  for (const name in params) {
    const [schema, value] = [properties[name], params[name]];
    if (schema?.format === 'path' && needsIt(value)) params[name] = await host.expandPath(value);
    if (schema?.items?.format === 'path' && Array.isArray(value)) {
      params[name] = await Promise.all(value.map((path) => (needsIt(path) ? host.expandPath(path) : path)));
    }
  }
}

/** The checked parameters, as Ansible's modules report them. A file's content is left out there too. */
function invocationOf({ parameters }: Module, params: Params): Dict {
  const args: Dict = new Map();
  for (const name in parameters.properties) args.set(name, toValue(params[name] as Data));
  if (args.get('content')) args.set('content', 'CENSORED: content is a no_log parameter');
  return new Map([['module_args', args]]);
}

/** Adds `stdout_lines` and `stderr_lines`. */
export function withLines(result: Dict): Dict {
  for (const stream of ['stdout', 'stderr']) {
    const text = result.get(stream);
    if (typeof text === 'string' && !result.has(`${stream}_lines`)) result.set(`${stream}_lines`, splitLines(text));
  }
  return result;
}
