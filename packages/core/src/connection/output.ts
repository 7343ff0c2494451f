import { UnderstudyError } from '../errors/error.ts';
import { decodeText } from '../values/text.ts';
import type { CommandResult } from './host.ts';

/** The most that is held in memory of one command's output, or of a file that is read whole. */
export const OUTPUT_LIMIT = 128 * 1024 * 1024;

export type OutputName = 'stdout' | 'stderr';

export function outputLimitError(): UnderstudyError {
  return new UnderstudyError(
    'limit',
    `The host sent more than ${OUTPUT_LIMIT / 1024 / 1024} MiB in answer to one step`,
    {
      hint: 'Redirect the output to a file, and use fetch for large files.',
    },
  );
}

/** Collects the two outputs of a process, up to the limit. */
export class Output {
  readonly #chunks: Record<OutputName, Buffer[]> = { stdout: [], stderr: [] };
  #size = 0;

  /** Returns false once there is too much. */
  add(chunk: Buffer, name: OutputName): boolean {
    this.#size += chunk.length;
    if (this.#size > OUTPUT_LIMIT) return false;
    this.#chunks[name].push(chunk);
    return true;
  }

  bytes(name: OutputName): Buffer {
    return Buffer.concat(this.#chunks[name]);
  }

  text(name: OutputName): string {
    return decodeText(this.bytes(name));
  }

  result(rc: number): CommandResult {
    return { rc, stdout: this.text('stdout'), stderr: this.text('stderr') };
  }
}
