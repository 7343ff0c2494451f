import { UnderstudyError } from '../../errors/error.ts';
import type { HostProcess } from '../transport.ts';
import type { Request } from './request.ts';

/** Writes a request's raw bytes as fast as the host takes them. One byte too many would be read as a command. */
export async function upload({ payload }: Request, { stdin, ended }: HostProcess): Promise<void> {
  if (!payload) return;
  let left = payload.size;
  let gone = false;
  let wake = (): void => {};
  void ended.then(() => {
    gone = true;
    wake();
  });
  // The last chunk waits for the end of the source, since with it the host takes the content as whole.
  let last: Buffer | undefined;
  for await (const chunk of payload.open()) {
    if (gone || !stdin.writable) return;
    if (chunk.length === 0) continue;
    left -= chunk.length;
    if (left < 0) break;
    if (left === 0) last = chunk;
    else if (!stdin.write(chunk)) {
      await new Promise<void>((resolve) => {
        wake = resolve;
        stdin.once('drain', resolve);
      });
    }
  }
  if (left !== 0) throw new UnderstudyError('failed', 'The file changed its size while it was being sent');
  if (last) stdin.write(last);
}
