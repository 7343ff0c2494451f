import { randomInt } from 'node:crypto';
import { messageOf } from '../../errors/error.ts';
import { toDict } from '../../values/data.ts';
import { toStr } from '../../values/repr.ts';
import type { Dict } from '../../values/value.ts';

/** `async` jobs of the modules that cannot detach on the host. They run here, so the run must outlast them. */
export class Jobs {
  private readonly results = new Map<string, Dict | undefined>();
  private readonly running = new Set<Promise<unknown>>();

  /** Returns what a task with `poll: 0` registers. */
  start(work: Promise<Dict>): Dict {
    const id = `j${randomInt(1e12)}.${process.pid}`;
    this.results.set(id, undefined);
    const job = work
      .catch((error: unknown) => toDict({ failed: true, msg: messageOf(error) }))
      .then((result) => this.results.has(id) && this.results.set(id, result))
      .finally(() => this.running.delete(job));
    this.running.add(job);
    return toDict({ changed: true, failed: 0, started: 1, finished: 0, ansible_job_id: id });
  }

  /** Answers async_status, or gives undefined for a job that is not one of these. */
  status(args: Dict): Dict | undefined {
    const id = toStr(args.get('jid') ?? '');
    if (!this.results.has(id)) return undefined;
    const result = this.results.get(id);
    if (args.get('mode') === 'cleanup') this.results.delete(id);
    const state = toDict({ started: 1, finished: result ? 1 : 0, ansible_job_id: id });
    return args.get('mode') === 'cleanup'
      ? toDict({ ansible_job_id: id, erased: id })
      : new Map([...(result ?? []), ...state]);
  }

  async finish(user: { say(message: string): void }): Promise<void> {
    if (this.running.size === 0) return;
    user.say(`Waiting for ${this.running.size} async job(s) that run on the controller.`);
    await Promise.all(this.running);
  }
}
