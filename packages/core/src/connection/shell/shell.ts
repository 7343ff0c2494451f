import { within } from '../../concurrency/deadline.ts';
import { afterThisTick, ignore } from '../../concurrency/promises.ts';
import { UnderstudyError } from '../../errors/error.ts';
import { LINGER_MS } from '../drained.ts';
import { type OutputName, outputLimitError } from '../output.ts';
import { randomWord } from '../paths.ts';
import type { HostProcess } from '../transport.ts';
import { describeTogether } from './describe-together.ts';
import { type Exchange, Exchanges, newExchange } from './exchanges.ts';
import { Framing } from './framing.ts';
import { prelude } from './prelude.ts';
import { type Reply, type Request, ShellEnded, Unserved } from './request.ts';
import { upload } from './upload.ts';

/** How long a shell that was told to end is waited for. */
const CLOSING_MS = 3000;

export interface ShellHooks {
  onRoundTrip(): void;
  /** Signals the descendants of this shell from another one, or the shell with them. */
  signal(name: 'PIPE' | 'TERM', pid: number, reach: 'below' | 'tree'): Promise<void>;
  /** The error for a shell that ended unasked. */
  lost(ending: ShellEnded): Error;
}

/** A long-lived `sh` on a host, which serves requests one at a time, in order. */
export class Shell {
  readonly #marker = `=${randomWord(30)}`;
  /** Requests that have not been written yet. */
  readonly #queued: Exchange[] = [];
  readonly #sent = new Exchanges();
  #serial = 0;
  #lastWasQuiet = false;
  #preface = prelude(this.#marker);
  #pid: number | undefined;
  #closed: Promise<void> | undefined;
  #lingering: NodeJS.Timeout | undefined;
  #sweeping = false;

  constructor(
    private readonly process: HostProcess,
    private readonly hooks: ShellHooks,
  ) {
    this.#listen('stdout');
    this.#listen('stderr');
    process.stdin.on('error', ignore);
    void process.ended.then((rc) => this.#onEnded(rc));
  }

  get usable(): boolean {
    return this.#closed === undefined;
  }

  /** The first request leaves at once. After it, those that are made in one tick leave in one write. */
  send(request: Request): Promise<Reply> {
    if (!this.usable) return Promise.reject(new Unserved());
    const exchange = newExchange(++this.#serial, request);
    this.#queued.push(exchange);
    // Output that no request awaits is dropped, and sudo's refusal may be waiting already.
    if (this.#preface) this.#flush();
    else if (this.#queued.length === 1) afterThisTick(() => this.#flush());
    return exchange.outcome.promise;
  }

  /** Ends the shell and whatever it is running. What has no reply yet is rejected with `reason`. */
  close(reason: unknown = new UnderstudyError('unreachable', 'The connection was closed')): Promise<void> {
    const busy = this.#sent.oldest !== undefined;
    this.#closed ??= this.#end(busy);
    this.#rejectAll(reason, reason);
    return this.#closed;
  }

  /** Hangs up without waiting, as on a shell whose host has stopped answering. */
  abandon(): void {
    this.#closed ??= Promise.resolve();
    this.process.close();
  }

  async #end(busy: boolean): Promise<void> {
    this.process.stdout.resume();
    // A terminal passes on no end of input, so an idle shell is also told in words.
    this.process.stdin.end(busy ? '' : 'exit\n');
    const stopped = busy && this.#pid !== undefined ? this.hooks.signal('TERM', this.#pid, 'tree') : undefined;
    // The signal needs another shell, which takes a while. With its outputs closed, this one starts nothing meanwhile.
    if (this.#sent.hasQueuedItems) this.process.close();
    await within(CLOSING_MS, Promise.allSettled([stopped, this.process.ended]).then(ignore), ignore);
    this.process.close();
  }

  #flush(): void {
    if (!this.usable || this.#sweeping || this.#sent.blocksWriting) return;
    const last = this.#queued.findIndex(({ request }) => request.alone);
    const batch = this.#queued.splice(0, last < 0 ? this.#queued.length : last + 1);
    if (batch.length === 0) return;
    this.#sent.add(batch);
    const text = describeTogether(batch.map(({ request }) => request))
      .map((request, at, all) => this.#framed(request, all[at + 1]))
      .join('');
    this.process.stdin.write(Buffer.from(this.#preface + text, 'latin1'));
    this.#preface = '';
    this.hooks.onRoundTrip();
  }

  /** The braces make a request that a broken connection cut short a syntax error, not a shorter command. */
  #framed({ script, isQuiet = false, printsFields }: Request, next: Request | undefined): string {
    // Whatever a quiet request has left on stderr must not pass for a program's own.
    const before = this.#lastWasQuiet && !isQuiet ? '_u_end_errors; ' : '';
    this.#lastWasQuiet = isQuiet;
    const manner = printsFields && next?.printsFields ? ' quiet more' : isQuiet ? ' quiet' : '';
    return `{ ${before}${script}\n_u_end $?${manner}; }\n`;
  }

  #listen(name: OutputName): void {
    const framing = new Framing(this.#marker, {
      data: (chunk) => this.#onData(chunk, name),
      message: (text) => (name === 'stdout' ? this.#onMessage(text) : this.#onErrorsEnded(text)),
    });
    this.process[name].on('data', (chunk: Buffer) => framing.push(chunk)).resume();
  }

  #onData(chunk: Buffer, name: OutputName): void {
    const exchange = this.#sent.speaking(name);
    if (!exchange) {
      if (name === 'stderr') this.#sent.unclaimed.add(chunk, name);
      return;
    }
    this.#lingering?.refresh();
    const { sink, onOutput } = exchange.request;
    onOutput?.(chunk, name);
    if (sink && name === 'stdout') sink(chunk, this.process.stdout);
    else if (!exchange.output.add(chunk, name)) void this.close(outputLimitError());
  }

  #onMessage(text: string): void {
    const exchange = this.#sent.speaking('stdout');
    if (!exchange) return;
    const [, kind = '', detail = ''] = /^(\S*) ?(.*)$/s.exec(text) ?? [];
    exchange.messages.set(kind, detail);
    if (kind === 'end') this.#onOutputEnded();
    else if (kind === 'pid') this.#onStarted(exchange, Number(detail));
    else if (kind === 'exit') this.#watchForLingering();
    else if (kind === 'ready') upload(exchange.request, this.process).catch((error) => this.close(error));
    else if (kind === 'last') this.#closed ??= this.process.ended.then(() => this.process.close());
    else if (kind === 'stale') this.#retire();
  }

  /** What came before is the login's own chatter. */
  #onStarted(exchange: Exchange, pid: number): void {
    if (Number.isInteger(pid) && pid > 0) this.#pid = pid;
    exchange.messages.set('chatter', String(exchange.output.bytes('stdout').length));
  }

  #onOutputEnded(): void {
    this.#sent.endStdout();
    this.#deliver();
  }

  #onErrorsEnded(serial: string): void {
    this.#sent.endStderr(Number(serial));
    this.#deliver();
  }

  #deliver(): void {
    for (let answered = this.#sent.takeAnswered(); answered; answered = this.#sent.takeAnswered()) {
      const { outcome, output, messages } = answered;
      this.#stopLingering();
      this.#watchForLingering();
      outcome.resolve({ status: Number(messages.get('end')), output, messages });
      this.#flush();
    }
  }

  /** A command has ended and its children hold its output in silence: end the relays, and leave the children. */
  async #sweep(): Promise<void> {
    this.#sweeping = true;
    try {
      if (this.#pid !== undefined) await this.hooks.signal('PIPE', this.#pid, 'below');
    } catch {
      const exchange = this.#sent.takeOldest();
      exchange?.outcome.resolve({ status: 0, output: exchange.output, messages: exchange.messages });
      this.#retire();
    }
    this.#sweeping = false;
    this.#flush();
  }

  /** The two outputs arrive in no fixed order, so a queued command's exit may be known before its turn. */
  #watchForLingering(): void {
    if (this.#sent.oldest?.messages.has('exit')) this.#lingering ??= setTimeout(() => void this.#sweep(), LINGER_MS);
  }

  #stopLingering(): void {
    clearTimeout(this.#lingering);
    this.#lingering = undefined;
  }

  /** The shell will serve nothing more, so its requests are safe to make elsewhere. */
  #retire(): void {
    this.abandon();
    this.#rejectAll(new Unserved(), new Unserved());
  }

  #onEnded(rc: number | undefined): void {
    const output = this.#sent.oldest?.output;
    const said = [this.#sent.unclaimed.text('stderr'), output?.text('stderr')];
    if (this.#pid === undefined) said.push(output?.text('stdout'));
    const error = this.hooks.lost(new ShellEnded(rc, said.join('').slice(-2000).trim(), this.#pid !== undefined));
    const reason = this.usable ? error : new Unserved();
    this.abandon();
    this.#rejectAll(error, reason);
  }

  #rejectAll(sentReason: unknown, queuedReason: unknown): void {
    this.#stopLingering();
    for (const { outcome } of this.#sent.takeAll()) outcome.reject(sentReason);
    for (const { outcome } of this.#queued.splice(0)) outcome.reject(queuedReason);
  }
}
