import { decodeText, encodeText, type Host, ModuleFailure, shellQuote } from '@understudy/core';
import { commandLine, runChecked } from '../../shared/commands.ts';

/**
 * Starts a relay between a named pipe and a file. If the folder goes, the task has ended one way or another, and so the
 * terminal is closed.
 */
const START = `folder=$1; shift
mkfifo "$folder/keys" && : >"$folder/screen" || exit
{
  SHELL=/bin/sh "$@" 0<>"$folder/keys" >>"$folder/screen" 2>&1 &
  terminal=$!
  echo $terminal >"$folder/pid"
  { while [ -d "$folder" ]; do sleep 1; done; kill -s KILL $terminal; } &
  guard=$!
  wait $terminal
  status=$?
  kill $guard
  echo $status >"$folder/status"
} </dev/null >/dev/null 2>&1 &`;

/** Waits a moment for news. Prints the exit code, or an empty line, and then the screen from a byte on. */
const READ = `cd "$1" || exit
for _ in 1 2 3 4 5 6 7 8 9 10; do
  [ -s status ] || [ $(wc -c <screen) -gt "$2" ] && break
  sleep 0.02 2>/dev/null || { sleep 1; break; }
done
echo "$(cat status 2>/dev/null)"
tail -c +$(($2 + 1)) screen`;

const PYTHON_RELAY = `import os, pty, sys
status = pty.spawn(["/bin/sh", "-c", sys.argv[1]])
sys.exit(128 + os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status))`;

/** A command that runs a shell's line on a terminal, passes on its input and output, and exits as it does. */
async function relayFor(host: Host, line: string): Promise<string[]> {
  const [script, python] = await Promise.all([host.which('script'), host.which('python3')]);
  if (script) return [script, '-qefc', line, '/dev/null'];
  // Newer distributions keep `script` in a package of its own.
  if (python) return [python, '-I', '-c', PYTHON_RELAY, line];
  throw new ModuleFailure("The command cannot get a terminal: the host has neither util-linux's script nor python3.");
}

export interface TerminalOptions {
  readonly cwd: string | undefined;
  readonly echo: boolean;
}

/** A program that runs on a terminal of the host, while the controller reads its screen and types. */
export class Terminal {
  #screen = Buffer.alloc(0);
  #status: number | undefined;

  private constructor(
    private readonly host: Host,
    private readonly folder: string,
  ) {}

  static async open(host: Host, argv: readonly string[], { cwd, echo }: TerminalOptions): Promise<Terminal> {
    const [folder, { environment }] = await Promise.all([host.scratch(), host.identity()]);
    const shell = environment.SHELL === undefined ? 'unset SHELL' : `SHELL=${shellQuote(environment.SHELL)}`;
    const line = `stty rows 24 cols 80 ${echo ? 'echo' : '-echo'}; ${shell}; exec ${commandLine(argv)}`;
    await runChecked(host, ['/bin/sh', '-c', START, 'sh', folder, ...(await relayFor(host, line))], {
      cwd,
      isolated: true,
    });
    return new Terminal(host, folder);
  }

  /** All that the program has printed so far. */
  get screen(): string {
    return decodeText(this.#screen);
  }

  /** Undefined while it runs. */
  get status(): number | undefined {
    return this.#status;
  }

  /** Returns when there is news, or after a fraction of a second. */
  async refresh(): Promise<void> {
    const { rc, stdout, stderr } = await this.#shell(READ, [String(this.#screen.length)]);
    if (rc !== 0) throw new ModuleFailure(`The command's terminal cannot be read: ${stderr.trim()}`);
    const end = stdout.indexOf('\n');
    this.#screen = Buffer.concat([this.#screen, encodeText(stdout.slice(end + 1))]);
    if (end > 0) this.#status = Number(stdout.slice(0, end));
  }

  /** The text may be a password, so it is in no command line. Opened both ways, the pipe never waits for a reader. */
  async type(text: string): Promise<void> {
    await this.#shell('cat 1<>"$1/keys"', [], text);
  }

  /** The program gets SIGHUP, as when any terminal closes. */
  async hangUp(): Promise<void> {
    await this.#shell('[ -s "$1/status" ] || kill -s KILL "$(cat "$1/pid")"');
  }

  #shell(script: string, args: readonly string[] = [], stdin?: string): ReturnType<Host['run']> {
    return this.host.run(['/bin/sh', '-c', script, 'sh', this.folder, ...args], { stdin });
  }
}
