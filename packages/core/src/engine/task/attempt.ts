import { setTimeout as sleep } from 'node:timers/promises';
import { UnderstudyError } from '../../errors/error.ts';
import { toDict } from '../../values/data.ts';
import { toStr } from '../../values/repr.ts';
import { truthy } from '../../values/truth.ts';
import type { Dict } from '../../values/value.ts';
import { type Call, callWith } from './arguments.ts';
import type { ItemContext } from './context.ts';
import { withDeadline } from './deadline.ts';
import { execute, isInCheckMode } from './execute.ts';
import { statusOf } from './outcome.ts';

/** A short job is noticed sooner than `poll` would: the wait starts here, and doubles until it reaches `poll`. */
const FIRST_POLL_SECONDS = 0.05;

/** One run of the module, within the task's `timeout`, and in the background if it has `async`. */
export async function attempt(item: ItemContext, call: Call): Promise<Dict> {
  const { keywords, batch } = item;
  const { settings } = batch.project;
  const timeout = (await keywords.number('timeout')) ?? settings.get('TASK_TIMEOUT');
  const limit = (await keywords.number('async')) ?? 0;
  const tooSlow = `The ${call.calledAs} action failed to execute in the expected time frame (${timeout}) and was terminated`;
  const ownJob = call.module.name === 'ansible.builtin.async_status' ? batch.run.jobs.status(call.args) : undefined;
  if (ownJob) return ownJob;
  if (limit <= 0) return withDeadline(batch.run.signal, timeout, tooSlow, (signal) => execute(item, call, signal));

  if (call.module.supportsAsync === false || call.module.kind === 'controller') {
    return toDict({ failed: true, msg: `This action (${call.calledAs}) does not support async.` });
  }
  if (await isInCheckMode(item))
    throw new UnderstudyError('failed', 'check mode and async cannot be used on same task.');
  const poll = (await keywords.number('poll')) ?? settings.get('DEFAULT_POLL_INTERVAL');
  const started = await withDeadline(batch.run.signal, timeout, tooSlow, (signal) =>
    startJob(item, call, limit, signal),
  );
  return poll > 0 && started.has('ansible_job_id')
    ? awaitJob(item, toStr(started.get('ansible_job_id') ?? ''), limit, poll)
    : started;
}

async function startJob(item: ItemContext, call: Call, limit: number, signal: AbortSignal): Promise<Dict> {
  if (call.module.detaches) return execute(item, call, signal, limit);
  const { run } = item.batch;
  // Later items of a loop change `own`, and the job must not see that.
  const own = new Map(item.own);
  const frozen = { ...item, own, scope: item.scope.with(own) };
  return run.jobs.start(withDeadline(run.signal, limit, 'Timeout exceeded', (inner) => execute(frozen, call, inner)));
}

async function awaitJob(item: ItemContext, jobId: string, limit: number, poll: number): Promise<Dict> {
  const { batch, info, host, delegate } = item;
  const { signal, jobs } = batch.run;
  const ask = async (mode: string): Promise<Dict> => {
    const args = toDict({ jid: jobId, mode });
    return jobs.status(args) ?? execute(item, await callWith(item, 'ansible.builtin.async_status', args), signal);
  };
  const report = (state: 'polled' | 'ok' | 'failed'): void =>
    batch.project.emit({ type: 'async', task: info, host: host.name, delegate, state, jobId });

  const deadline = Date.now() + limit * 1000;
  for (let wait = FIRST_POLL_SECONDS; Date.now() < deadline; wait = Math.min(poll, wait * 2)) {
    await sleep(wait * 1000, undefined, { signal });
    const result = await ask('status').catch(keepPolling);
    if (result && (truthy(result.get('finished') ?? false) || statusOf(result) === 'failed')) {
      await ask('cleanup');
      report(statusOf(result) === 'failed' || result.get('rc') ? 'failed' : 'ok');
      return result;
    }
    if (wait >= poll) report('polled');
  }
  report('failed');
  return toDict({ failed: true, msg: `async task did not complete within the requested time - ${limit}s` });
}

/** A job may well be restarting the network or sshd, which is often why it is one. */
function keepPolling(error: unknown): undefined {
  if (error instanceof UnderstudyError && error.code === 'unreachable') return undefined;
  throw error;
}
