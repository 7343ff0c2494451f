import type { Host } from '../connection/host.ts';
import { messageOf } from '../errors/error.ts';
import { ModuleFailure } from '../module/result.ts';
import { callHost, wrapHost } from '../module/watch-changes.ts';
import type { Script } from './script.ts';

/** A promise that knows whether anything has asked for its result. */
class Call extends Promise<unknown> {
  isAwaited = false;

  static override get [Symbol.species](): PromiseConstructor {
    return Promise;
  }

  // biome-ignore lint/suspicious/noThenProperty: it is a promise
  override then<A = unknown, B = never>(
    onValue?: ((value: unknown) => A | PromiseLike<A>) | null,
    onError?: ((error: unknown) => B | PromiseLike<B>) | null,
  ): Promise<A | B> {
    this.isAwaited = true;
    return super.then(onValue, onError);
  }
}

const ledgers = new WeakMap<Host, Ledger>();

/** Has the work of a helper noticed too, if a module that was given this host forgets to await it. */
export function onBehalfOf<T>(host: Host, name: string, work: Promise<T>): Promise<T> {
  return ledgers.get(host)?.note(name, work) ?? work;
}

/** The calls that an author's module makes. One that fails with nobody waiting would otherwise end the process. */
export class Ledger {
  readonly host: Host;
  private readonly calls: { name: string; call: Call; site: Error; failure: Promise<unknown> }[] = [];

  constructor(host: Host) {
    this.host = wrapHost(host, (name, args) => {
      const result: unknown = callHost(host, name, args);
      return result instanceof Promise ? this.note(`host.${name}()`, result) : result;
    });
    ledgers.set(this.host, this);
  }

  note<T>(name: string, work: Promise<T>): Promise<T> {
    const call = new Call((resolve) => resolve(work));
    const failure = call.then(
      () => undefined,
      (error: unknown) => error,
    );
    call.isAwaited = false;
    this.calls.push({ name, call, failure, site: new Error() });
    return call as Promise<T>;
  }

  /** Waits for the forgotten calls. One that fails is the task's failure, and any other a warning. */
  async settle(author: Pick<Script, 'file' | 'locate'>, warn: (text: string) => void): Promise<void> {
    for (const { name, call, site, failure } of this.calls) {
      if (call.isAwaited) continue;
      const [error, forgotten] = [await failure, `${name} at ${author.locate(site) ?? author.file} lacks its await`];
      if (error !== undefined) throw new ModuleFailure(`${forgotten}, and failed: ${messageOf(error)}`);
      warn(forgotten);
    }
  }
}
