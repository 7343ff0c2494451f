import { within } from '../concurrency/deadline.ts';
import { deferred } from '../concurrency/promises.ts';
import { UnderstudyError } from '../errors/error.ts';
import { withoutBuiltinPrefix } from '../values/builtin-prefix.ts';
import { shellQuote, shlexSplit } from '../values/shlex.ts';
import { encodeText } from '../values/text.ts';
import { randomWord } from './paths.ts';
import type { BecomeSettings } from './settings.ts';
import { ShellEnded } from './shell/request.ts';
import type { HostProcess } from './transport.ts';

/** One way to run a command as another user. */
interface Method {
  readonly name: string;
  /** The words that run `argv`. Where the method allows, it asks for a password with `prompt`. */
  command(become: BecomeSettings, argv: readonly string[], prompt: string): string[];
  asksForPassword(lastLine: string, prompt: string): boolean;
  readonly incorrect: RegExp;
}

const sudo: Method = {
  name: 'sudo',
  command({ executable, flags, user, password }, argv, prompt) {
    const given = shlexSplit(flags ?? '-H -S -n').flatMap(withoutNonInteractive);
    // Without -n, a sudo that wants a password would take our requests for attempts at one.
    const asking = password ? ['-S', '-p', prompt] : ['-n'];
    return [...shlexSplit(executable ?? 'sudo'), ...given, ...asking, '-u', user, ...argv];
  },
  asksForPassword: (lastLine, prompt) => lastLine.includes(prompt),
  incorrect: /Sorry, try again|incorrect password attempt|Authentication failed|incorrect authentication attempt/,
};

function withoutNonInteractive(flag: string): string[] {
  if (flag === '-n' || flag === '--non-interactive') return [];
  return [/^-[A-Za-z]+$/.test(flag) ? flag.replace('n', '') : flag];
}

const su: Method = {
  name: 'su',
  command({ executable, flags, user }, argv) {
    return [...shlexSplit(executable ?? 'su'), ...shlexSplit(flags ?? ''), user, '-c', commandLine(argv)];
  },
  // su words its own prompt, in the host's language; each such prompt ends in a colon and no new line.
  asksForPassword: (lastLine) => /\S ?[:\uff1a] ?$/.test(lastLine) && !/^su:/.test(lastLine),
  incorrect: /Authentication failure|incorrect password/,
};

const doas: Method = {
  name: 'doas',
  command({ executable, flags, user, password }, argv) {
    const given = shlexSplit(flags ?? '').flatMap(withoutNonInteractive);
    return [...shlexSplit(executable ?? 'doas'), ...given, ...(password ? [] : ['-n']), '-u', user, ...argv];
  },
  asksForPassword: (lastLine) => /^\r?(doas \(.*\) password|Password): ?$/.test(lastLine),
  incorrect: /Authentication failed|Authorization failed/,
};

function methodOf({ method }: BecomeSettings): Method {
  const name = withoutBuiltinPrefix(method);
  if (name === 'sudo') return sudo;
  if (name === 'su') return su;
  if (name === 'doas') return doas;
  throw new UnderstudyError('unsupported', `The become method '${method}' is not supported`, {
    hint: 'Use sudo, su or doas.',
  });
}

/** Shell text that runs exactly these words. */
export function commandLine(argv: readonly string[]): string {
  return argv.map(shellQuote).join(' ');
}

/** The command line that runs `argv` as the other user, for a method that will ask nothing. */
export function unpromptedCommand(become: BecomeSettings, argv: readonly string[]): string | undefined {
  const method = methodOf(become);
  return method !== su && !become.password ? commandLine(method.command(become, argv, '')) : undefined;
}

/** Whether the method reads its password only from a terminal, on some systems. */
export function prefersTerminal(become: BecomeSettings): boolean {
  return methodOf(become) !== sudo && Boolean(become.password);
}

/** Become was refused for want of a terminal. */
export class TerminalRequired extends UnderstudyError {}

/** The error for a method that ends before it ran its command. */
export function becomeFailure(become: BecomeSettings, said: string): UnderstudyError {
  const { name, incorrect } = methodOf(become);
  if (/must have a tty|must be run from a terminal/.test(said)) return new TerminalRequired('become', said);
  if (/a password is required|interactive authentication is required|^doas: Auth\w+ required/im.test(said))
    return new UnderstudyError('become', `Missing ${name} password`);
  if (incorrect.test(said)) return new UnderstudyError('become', `Incorrect ${name} password`);
  return new UnderstudyError('become', `Failed to become ${become.user} with ${name}: ${said}`);
}

/** The exchange with a method of become that precedes one command. The password is sent only when it is asked for, once. */
export class Escalation {
  readonly #success = `BECOME-SUCCESS-${randomWord()}`;
  readonly #prompt = `[sudo via understudy, key=${randomWord()}] password:`;
  readonly #method: Method;

  constructor(private readonly become: BecomeSettings) {
    this.#method = methodOf(become);
  }

  /** The command line that runs `before`, reports success, and then runs `script`. */
  command(shell: string, script: string, before?: string): string {
    const steps = [...(before ? [before] : []), `echo ${this.#success}`, script];
    return commandLine(this.#method.command(this.become, [shell, '-c', steps.join('; ')], this.#prompt));
  }

  /** Resolves when the script starts, with the process's outputs paused there; or to how the process ended. */
  async negotiate(process: HostProcess, seconds: number): Promise<ShellEnded | undefined> {
    const outcome = deferred<ShellEnded | undefined>();
    const heard = { stdout: '', stderr: '' };
    let answered = false;
    const hear = (name: 'stdout' | 'stderr') => (chunk: Buffer) => {
      heard[name] = heard[name].slice(-4096) + chunk.toString('latin1');
      const success = name === 'stdout' && new RegExp(`${this.#success}\r*\n`).exec(heard.stdout);
      if (success) {
        stopListening();
        process.stdout.unshift(Buffer.from(heard.stdout.slice(success.index + success[0].length), 'latin1'));
        outcome.resolve(undefined);
      } else if (this.#isPrompt(heard[name])) {
        heard[name] = '';
        if (answered || !this.become.password) outcome.reject(this.#refusal(answered));
        else process.stdin.write(encodeText(`${this.become.password}\n`));
        answered = true;
      }
    };
    const listeners = { stdout: hear('stdout'), stderr: hear('stderr') };
    const stopListening = (): void => {
      process.stdout.pause().off('data', listeners.stdout);
      process.stderr.pause().off('data', listeners.stderr);
    };
    process.stdout.on('data', listeners.stdout);
    process.stderr.on('data', listeners.stderr);
    const said = (): string =>
      Buffer.from(heard.stderr + heard.stdout, 'latin1')
        .toString()
        .trim();
    void process.ended.then((rc) => outcome.resolve(new ShellEnded(rc, said(), false)));
    return within(seconds * 1000, outcome.promise, () => {
      throw new UnderstudyError('become', `Timeout (${seconds}s) waiting for privilege escalation prompt: ${said()}`);
    });
  }

  #isPrompt(heard: string): boolean {
    const lastLine = Buffer.from(heard.slice(heard.lastIndexOf('\n') + 1), 'latin1').toString();
    return this.#method.asksForPassword(lastLine, this.#prompt);
  }

  #refusal(answered: boolean): UnderstudyError {
    return new UnderstudyError('become', `${answered ? 'Incorrect' : 'Missing'} ${this.#method.name} password`);
  }
}
