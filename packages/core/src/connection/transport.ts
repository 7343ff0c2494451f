import { Duplex, type Readable, type Writable } from 'node:stream';
import { UnderstudyError } from '../errors/error.ts';

/** A way to start processes on one host, as one login. It knows nothing of shells, files or sudo. */
export interface Transport {
  /** Whether `start` can give a process a terminal. */
  readonly hasTerminal: boolean;
  /** Gives shell text to the login shell. Connects first, or again, if it must. */
  start(command: string, options?: StartOptions): Promise<HostProcess>;
  /** A TCP stream from the host, or undefined where the transport or the server offers none. */
  forward?(address: string, port: number): Promise<Duplex | undefined>;
  close(): Promise<void>;
}

export interface StartOptions {
  /** With a terminal, both outputs arrive on `stdout`. */
  readonly terminal?: boolean | undefined;
}

export interface HostProcess {
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  /** The exit code, once the output has been read; undefined if the connection was lost. Never rejects. */
  readonly ended: Promise<number | undefined>;
  /** Hangs up, without waiting. */
  close(): void;
}

/** The error for a host that cannot be reached over SSH, with the words that Ansible puts first. */
export function sshFailure(reason: string): UnderstudyError {
  return new UnderstudyError('unreachable', `Failed to connect to the host via ssh: ${reason}`);
}

/** A process's input and output as one stream, which behaves like a socket. Destroying it hangs up. */
export function asDuplex({ stdin, stdout, close }: Pick<HostProcess, 'stdin' | 'stdout' | 'close'>): Duplex {
  const stream = new Duplex({
    read: () => stdout.resume(),
    write: (chunk, _encoding, done) => void stdin.write(chunk, () => done()),
    final(done) {
      stdin.end();
      done();
    },
    destroy(error, done) {
      close();
      done(error);
    },
  });
  stdout.on('data', (chunk) => stream.destroyed || stream.push(chunk) || stdout.pause());
  stdout.on('end', () => stream.push(null));
  return stream;
}
