import type { Lease } from '../connection/api.ts';
import type { Host } from '../connection/host.ts';
import { UnderstudyError } from '../errors/error.ts';
import { type Invoked, invokeModule } from '../module/invoke.ts';
import { asList } from '../playbook/located.ts';
import { toStr } from '../values/repr.ts';
import { type Dict, isDict } from '../values/value.ts';
import type { Call } from './arguments.ts';
import { resolveConnection } from './connection.ts';
import { isNoLog, type TaskContext, targetOf } from './context.ts';
import { TaskController } from './controller.ts';
import { type Effect, isVariablesEffect } from './effects.ts';
import { renderEnvironment } from './environment.ts';
import { explanationOf } from './failure.ts';
import type { Attempt } from './outcome.ts';
import { withinTimeout } from './timeout.ts';

/** Runs the module once, within the task's `timeout`. `asyncSeconds` is for a module that detaches by itself. */
export function callModule(context: TaskContext, call: Call, asyncSeconds?: number): Promise<Attempt> {
  return withinTimeout(context, (signal) => callUntilAborted(context, call, signal, asyncSeconds));
}

/** Gives the module its host and the controller, and collects what it asks of the run. */
export async function callUntilAborted(
  context: TaskContext,
  call: Call,
  signal: AbortSignal,
  asyncSeconds?: number,
): Promise<Attempt> {
  const { inputs, keywords } = context;
  const { settings, options, warn } = inputs.services;
  const taskChecks = (await keywords.boolean('check_mode')) ?? options.check ?? false;
  const diffMode = (await keywords.boolean('diff')) ?? settings.get('DIFF_ALWAYS');
  const noLog = await isNoLog(context);
  const effects: Effect[] = [];

  const lease =
    call.module.kind === 'controller' ? await withoutHost(context, call) : await leaseHost(context, call, signal);
  const invoke = async (each: Call, checkMode = taskChecks, seen = context): Promise<Invoked> => {
    if (each.module.kind === undefined && !checkMode) inputs.beforeChange?.();
    const controller = new TaskController(seen, { call: each, lease, noLog, effects, invoke });
    const invoked = await (inputs.services.invoke ?? invokeModule)(each.module, each.calledAs, {
      args: each.args,
      host: lease.host,
      controller,
      checkMode,
      diffMode,
      asyncSeconds: each.module.detaches ? asyncSeconds : undefined,
      signal,
    });
    addWarnings(invoked.result, controller.warnings);
    return invoked;
  };
  try {
    const { result, error } = await invoke(call);
    if (!noLog) for (const warning of asList(result.get('warnings'))) warn(toStr(warning));
    const explanation = error && explanationOf(inputs.task, error);
    return { result, effects: [...effects, ...factsIn(result, call, effects)], diffMode, explanation };
  } finally {
    await lease.release();
  }
}

function addWarnings(result: Dict, warnings: readonly string[]): void {
  if (warnings.length > 0) result.set('warnings', [...warnings, ...asList(result.get('warnings'))]);
}

/** A result's `ansible_facts` are facts, unless it is only a message, or its module has said what becomes of them. */
export function factsIn(result: Dict, { module }: Call, effects: readonly Effect[]): Effect[] {
  const facts = result.get('ansible_facts');
  const areFacts = isDict(facts) && module.display !== 'message' && !effects.some(isVariablesEffect);
  return areFacts ? [{ kind: 'addFacts', facts }] : [];
}

/** The host that the task acts on, until the lease is released. Nothing connects before its first use. */
export async function leaseHost(context: TaskContext, call: Call, signal: AbortSignal): Promise<Lease> {
  const { inputs, loop } = context;
  const settings = await resolveConnection(context, targetOf(context));
  const options = { environment: await renderEnvironment(context, call.module), localDirectory: inputs.folder, signal };
  return loop?.lease?.(call.module, settings, options) ?? inputs.services.connections.lease(settings, options);
}

/** Its `environment` goes nowhere, but an undefined variable there fails it all the same, as in Ansible. */
async function withoutHost(context: TaskContext, { module }: Call): Promise<Lease> {
  await renderEnvironment(context, module);
  return NO_LEASE;
}

function refuseHost(): never {
  throw new UnderstudyError('bad-plugin', "A module with kind: 'controller' has no host to use");
}

const NO_LEASE: Lease = {
  host: new Proxy({} as Host, { get: refuseHost }),
  raw: refuseHost,
  release: async () => {},
};
