import { setTimeout as sleep } from 'node:timers/promises';
import { withDeadline } from '../concurrency/deadline.ts';
import type { Host } from '../connection/host.ts';
import { HostError } from '../connection/host-error.ts';
import { hasCode, messageOf, UnderstudyError } from '../errors/error.ts';
import { withLines } from '../module/invoke.ts';
import { JobFile } from '../module/job-file.ts';
import { toDict } from '../values/data.ts';
import { toStr } from '../values/repr.ts';
import type { Dict, Value } from '../values/value.ts';
import type { Call } from './arguments.ts';
import { callModule, callUntilAborted, factsIn, leaseHost } from './call-module.ts';
import { createContext, hostEventOf, type TaskContext } from './context.ts';
import { resolveDelegate } from './delegate.ts';
import type { Attempt } from './outcome.ts';
import { isSet, statusOf } from './results.ts';

/** A short job is noticed sooner than `poll` would: the wait starts here, and doubles until it reaches `poll`. */
const FIRST_POLL_SECONDS = 0.05;

/** `async`: starts the module as a job that may take this many seconds, and waits for it unless `poll` is 0. */
export async function callInBackground(context: TaskContext, call: Call, seconds: number): Promise<Attempt> {
  const { module, calledAs } = call;
  if (module.supportsAsync === false || module.kind === 'controller')
    return { result: toDict({ failed: true, msg: `This action (${calledAs}) does not support async.` }) };

  const { keywords, inputs } = context;
  const poll = (await keywords.number('poll')) ?? inputs.services.settings.get('DEFAULT_POLL_INTERVAL');
  const started = await (module.detaches
    ? callModule(context, call, seconds)
    : startOnController(context, call, seconds));
  const id = started.result.get('ansible_job_id');
  if (poll <= 0 || id === undefined) return started;
  const result = await pollJob(context, call, { id: toStr(id), seconds, poll });
  const diffMode = await keywords.boolean('diff');
  return {
    result,
    effects: factsIn(result, call, []),
    diffMode: diffMode ?? inputs.services.settings.get('DIFF_ALWAYS'),
  };
}

/** The module runs here, and leaves its result in a job file on the host, as a detached one would. */
async function startOnController(context: TaskContext, call: Call, seconds: number): Promise<Attempt> {
  const { inputs, own } = context;
  const { jobs, signal, warn } = inputs.services;
  // Later items of a loop change the task's own variables, and the job must not see that.
  const frozen = await resolveDelegate(createContext(inputs, new Map(own)));
  if (call.module.kind === undefined) inputs.beforeChange?.();
  const file = await withJobFile(frozen, call, undefined, (job, host) => job.write(host).then(() => job));

  const timedOut = (): Error => new UnderstudyError('timeout', 'Timeout exceeded');
  const finished = withDeadline(signal, seconds, timedOut, (inner) => callUntilAborted(frozen, call, inner))
    .then(
      ({ result }) => result,
      (error: unknown) => toDict({ failed: true, msg: messageOf(error) }),
    )
    .then((result) => withJobFile(frozen, call, file.id, (job, host) => job.write(host, result)));
  jobs.add(
    finished.catch(
      (error: unknown) => signal.aborted || warn(`The result of the job ${file.id} is lost: ${messageOf(error)}`),
    ),
  );
  return { result: file.started() };
}

async function pollJob(
  context: TaskContext,
  call: Call,
  { id, seconds, poll }: { readonly id: string; readonly seconds: number; readonly poll: number },
): Promise<Dict> {
  const { emit, signal } = context.inputs.services;
  const report = (state: 'polled' | 'ok' | 'failed'): void =>
    emit({ type: 'async', ...hostEventOf(context), state, jobId: id });
  const deadline = Date.now() + seconds * 1000;
  for (let wait = FIRST_POLL_SECONDS; Date.now() < deadline; wait = Math.min(poll, wait * 2)) {
    await sleep(wait * 1000, undefined, { signal });
    const result = await withJobFile(context, call, id, takeResult).catch(keepPolling);
    if (result) {
      report(statusOf(result) === 'failed' || result.get('rc') ? 'failed' : 'ok');
      return withLines(result);
    }
    if (wait >= poll) report('polled');
  }
  report('failed');
  return toDict({ failed: true, msg: `async task did not complete within the requested time - ${seconds}s` });
}

/** The result of a job that has ended, whose file is then removed. */
async function takeResult(job: JobFile, host: Host): Promise<Dict | undefined> {
  const status = await job.status(host);
  if (!isSet(status, 'finished')) return undefined;
  await host.remove(job.path).catch((error: unknown) => {
    if (!(error instanceof HostError)) throw error;
  });
  return status;
}

/** A job may well be restarting the network or sshd, which is often why it is one. */
function keepPolling(error: unknown): undefined {
  if (hasCode(error, 'unreachable')) return undefined;
  throw error;
}

async function withJobFile<T>(
  context: TaskContext,
  call: Call,
  id: string | undefined,
  use: (job: JobFile, host: Host) => Promise<T>,
): Promise<T> {
  const { templar, settings, signal } = context.inputs.services;
  const variable = async (name: string): Promise<Value | undefined> =>
    (await templar.variable(name, context.scope))?.value;
  const lease = await leaseHost(context, call, signal);
  try {
    return await use(await JobFile.of(lease.host, { variable, environment: settings.environment }, id), lease.host);
  } catch (error) {
    throw error instanceof HostError
      ? new UnderstudyError('failed', `The job file cannot be used: ${error.message}`)
      : error;
  } finally {
    await lease.release();
  }
}
