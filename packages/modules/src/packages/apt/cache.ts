import { setTimeout as sleep } from 'node:timers/promises';
import { type CommandResult, evenInCheckMode, type Host, type ModuleContext, ModuleFailure } from '@understudy/core';
import { linesOf, READ_ONLY, runTool } from '../../shared/commands.ts';
import { APT_ENVIRONMENT } from './apt-get.ts';

const LOCK_POLL_MS = 1000;

export interface RetryParams {
  readonly update_cache_retries: number;
  readonly update_cache_retry_max_delay: number;
  readonly lock_timeout?: number;
}

export type CacheState = { readonly cache_updated: boolean; readonly cache_update_time: number };

/** When the lists of packages last changed. */
async function cacheTime(host: Host): Promise<number> {
  const [stamp, lists] = await Promise.all([
    host.stat('/var/lib/apt/periodic/update-success-stamp'),
    host.stat('/var/lib/apt/lists'),
  ]);
  return (stamp ?? lists)?.mtime ?? 0;
}

/** Fetches the lists of packages if the task asks for it and they are too old. */
export async function refreshCache(
  context: ModuleContext<RetryParams & { readonly update_cache?: boolean; readonly cache_valid_time: number }>,
): Promise<CacheState> {
  const { params, host, checkMode } = context;
  const validFor = params.cache_valid_time;
  const [before, clock] = await Promise.all([
    cacheTime(host),
    validFor > 0 ? host.run(['date', '+%s'], READ_ONLY) : undefined,
  ]);
  const due = clock === undefined ? params.update_cache === true : before + validFor < Number(clock.stdout);
  if (!due || checkMode) return { cache_updated: due, cache_update_time: Math.floor(before) };
  await updateLists(context);
  const after = await cacheTime(host);
  return { cache_updated: after !== before, cache_update_time: Math.floor(after) };
}

/** apt-get's own option to wait for a lock covers only dpkg's, and not that of the lists. */
async function updateOnceUnlocked({ params, host, signal }: ModuleContext<RetryParams>): Promise<CommandResult> {
  const deadline = performance.now() + (params.lock_timeout ?? 0) * 1000;
  for (;;) {
    const result = await runTool(evenInCheckMode(host), ['apt-get', '-q', 'update'], {
      isolated: true,
      environment: APT_ENVIRONMENT,
    });
    if (result.rc === 0 || !/Could not get lock/.test(result.stderr) || performance.now() > deadline) return result;
    await sleep(LOCK_POLL_MS, undefined, { signal });
  }
}

/** `apt-get update`, tried again after longer and longer pauses. */
export async function updateLists(context: ModuleContext<RetryParams>): Promise<void> {
  const { params, signal } = context;
  for (let tries = 1; ; tries++) {
    const { rc, stderr } = await updateOnceUnlocked(context);
    // To apt-get a source that cannot be reached is only a warning. To Ansible it is a failure.
    if (rc === 0 && !/^W: (Failed to fetch|Some index files failed)/m.test(stderr)) return;
    if (tries >= params.update_cache_retries || /Permission denied/.test(stderr)) {
      throw new ModuleFailure(`Failed to update apt cache: ${linesOf(stderr).join(', ') || 'unknown reason'}`);
    }
    const seconds = Math.min(2 ** (tries - 1), params.update_cache_retry_max_delay) + Math.random();
    await sleep(seconds * 1000, undefined, { signal });
  }
}
