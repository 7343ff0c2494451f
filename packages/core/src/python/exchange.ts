import { hasCode, messageOf, UnderstudyError } from '../errors/error.ts';
import type { Eventually } from '../template/api.ts';
import { toStr } from '../values/repr.ts';
import type { Value } from '../values/value.ts';
import type { BridgeServices } from './services.ts';
import { fromPython, type PythonWire, toPython } from './wire.ts';

/** What a plugin can ask while it runs, by name. An argument that was left out is None. */
export type Answers = Readonly<Record<string, (...args: Value[]) => Eventually<Value | undefined> | Promise<void>>>;

/** Whom a request is for. */
export interface Caller {
  /** Starts each message about it, such as "The filter 'wrap' (FILE)". */
  readonly subject: string;
  readonly answers: Answers;
  readonly signal?: AbortSignal;
  /** Gives the error for a failure of the plugin, where the usual one will not do. */
  errorFor?(failure: Failure): UnderstudyError | undefined;
}

export interface Failure {
  readonly error: string;
  /** `deliberate` is an AnsibleError; `lacking` is a call for something that Understudy does not have. */
  readonly kind: 'crash' | 'deliberate' | 'exit' | 'lacking' | 'undefined' | 'unreachable';
  /** Set if it is the error of one of the answers, which the plugin let pass. */
  readonly token: number | null;
}

export interface Question {
  readonly question: string;
  readonly args: PythonWire[];
}

/** It needs no answer, and may come between requests. */
export interface News {
  readonly news: 'print' | 'say' | 'warn' | 'deprecate';
  readonly args: PythonWire[];
}

export type Reply = { readonly printed?: string } & ({ readonly value: PythonWire } | Failure);

/** A line from runtime/understudy/channel.py. */
export type Message = { readonly id: number } & (Question | News | Reply);

/** One request to Python, with the questions that come before its reply. */
export class Exchange {
  private readonly errors: unknown[] = [];

  constructor(
    readonly id: number,
    readonly caller: Caller,
    private readonly services: BridgeServices,
  ) {}

  request(action: string, args: readonly Value[]): string {
    const { collections, vault } = this.services;
    return this.line({ action, args: toPython([...args], vault), roots: collections.roots() });
  }

  /** An error is an answer too, which is raised in the plugin. */
  answer({ question, args }: Question): Eventually<string> {
    const succeed = (value: Value | undefined): string =>
      this.line({ value: toPython(value ?? null, this.services.vault) });
    try {
      const answer = this.caller.answers[question];
      if (!answer) throw new UnderstudyError('unsupported', `Understudy cannot answer '${question}' for such a plugin`);
      const value = answer(...args.map(fromPython));
      return value instanceof Promise
        ? value.then((each) => succeed(each ?? null)).catch((error) => this.refusal(error))
        : succeed(value);
    } catch (error) {
      return this.refusal(error);
    }
  }

  /** The value of a reply, with its seals. */
  conclude(reply: Reply): Value {
    const { subject } = this.caller;
    if (reply.printed) this.services.warn(`${subject} printed: ${reply.printed.trim()}`);
    if ('value' in reply) return fromPython(reply.value);
    if (reply.kind === 'lacking') throw new UnderstudyError('unsupported', `${subject} failed: ${reply.error}`);
    const passedOn = reply.token === null ? undefined : this.errors[reply.token];
    if (passedOn instanceof UnderstudyError) throw passedOn;
    throw (
      this.caller.errorFor?.(reply) ??
      (reply.kind === 'undefined'
        ? new UnderstudyError('undefined', reply.error)
        : new UnderstudyError('template', `${subject} failed: ${reply.error}`))
    );
  }

  /** The error for a request that will get no reply. */
  abandon(reason: string): UnderstudyError {
    return new UnderstudyError('template', `${this.caller.subject} ${reason.trim()}`);
  }

  private refusal(error: unknown): string {
    const known = (['undefined', 'unreachable'] as const).find((code) => hasCode(error, code));
    const kind = known ?? (hasCode(error, 'unsupported') ? 'lacking' : 'deliberate');
    return this.line({ error: messageOf(error), kind, token: this.errors.push(error) - 1 });
  }

  private line(message: object): string {
    return `${JSON.stringify({ id: this.id, ...message })}\n`;
  }
}

/** Passes on what a plugin says. `print` takes text that has its own line ends. */
export function hear({ news, args }: News, services: BridgeServices, print: BridgeServices['print']): void {
  const [text = '', detail = ''] = args.map((each) => toStr(fromPython(each)));
  if (news === 'print') print(text, detail === 'stderr' ? 'stderr' : 'stdout');
  else if (news === 'say') services.say(text, Number(detail));
  else services[news](text);
}
