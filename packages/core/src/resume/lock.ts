import { closeSync, constants, openSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';

/** macOS's flag for taking `flock` on a file as it is opened. */
const O_EXLOCK = 0x20;

export type Unlock = () => void;

/**
 * Takes the lock of that name, or gives undefined if a live process has it. The kernel holds it, so a killed run
 * leaves no stale one. Node has no `flock`, so on Linux it is a socket in the abstract namespace.
 */
export function tryLock(folder: string, name: string): Promise<Unlock | undefined> {
  return process.platform === 'linux' ? lockSocket(name) : lockFile(join(folder, `${name}.lock`));
}

function lockSocket(name: string): Promise<Unlock | undefined> {
  return new Promise((resolve, reject) => {
    const server = createServer((socket) => socket.destroy()).unref();
    server.once('error', (error: NodeJS.ErrnoException) =>
      error.code === 'EADDRINUSE' ? resolve(undefined) : reject(error),
    );
    server.listen({ path: `\0understudy/${name}`, exclusive: true }, () => resolve(() => server.close()));
  });
}

async function lockFile(path: string): Promise<Unlock | undefined> {
  try {
    const descriptor = openSync(path, constants.O_CREAT | constants.O_NONBLOCK | O_EXLOCK, 0o600);
    return () => {
      rmSync(path, { force: true });
      closeSync(descriptor);
    };
  } catch (error) {
    if (error instanceof Error && 'code' in error && error.code === 'EAGAIN') return undefined;
    throw error;
  }
}
