import { PassThrough } from 'node:stream';
import { randomWord } from '../paths.ts';
import type { HostProcess } from '../transport.ts';
import { Framing } from './framing.ts';

/**
 * A terminal has one output and edits what passes through it. This runs a shell behind a raw one,
 * with pipes for its outputs, and with its errors sent as messages in hexadecimal.
 */
export class TerminalWrapping {
  readonly #marker = `=${randomWord(30)}`;

  /** What must run before the controller sends anything. */
  readonly preparation = 'stty raw -echo';

  /** The marker is read from the terminal, since any user can see a command line. */
  command(shell: string): string {
    const encode = `while x=$(dd bs=1024 count=1 2>/dev/null | od -An -v -tx1); [ -n "$x" ]; do echo "$m"$x; done`;
    // Not with `read`: on a terminal, bash's takes more than its line.
    return `m=$(dd bs=1 count=${this.#marker.length} 2>/dev/null); { ${shell} 2>&1 >&3 3>&- | ${encode}; } 3>&1 | cat`;
  }

  /** The process as it would be without a terminal. */
  unwrap(process: HostProcess): HostProcess {
    const stdout = new PassThrough();
    const stderr = new PassThrough();
    const framing = new Framing(this.#marker, {
      data: (chunk) => stdout.write(chunk) || process.stdout.pause(),
      message: (text) => stderr.write(Buffer.from(text.replaceAll(' ', ''), 'hex')),
    });
    stdout.on('drain', () => process.stdout.resume());
    process.stdout.on('data', (chunk: Buffer) => framing.push(chunk)).resume();
    process.stderr.resume();
    process.stdin.write(this.#marker);
    return { ...process, stdout, stderr };
  }
}
