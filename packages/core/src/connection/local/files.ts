import { createHash } from 'node:crypto';
import { accessSync, constants, createReadStream, lstatSync, readFileSync, statSync } from 'node:fs';
import * as fs from 'node:fs/promises';
import { ignore } from '../../concurrency/promises.ts';
import { decodeText, encodeText } from '../../values/text.ts';
import type { ChecksumAlgorithm, FileInfo, StatOptions } from '../host.ts';
import { fromSystemError } from '../host-error.ts';
import { resolveLinks, splitMode } from '../paths.ts';
import { remembered } from '../remembered.ts';
import { localUser } from './user.ts';

/** Up to this size, reading a file at once takes less than waiting for a thread. */
const SMALL_FILE = 256 * 1024;

/** A path as node:fs must be given it: as bytes, which need not be UTF-8, and from the task's folder. */
export type Locate = (path: string) => Buffer;

export function locator(directory: string): Locate {
  return (path) => encodeText(path === '' || path.startsWith('/') ? path : `${directory}/${path}`);
}

export function mayAccess(file: Buffer, how: number): boolean {
  try {
    accessSync(file, how);
    return true;
  } catch {
    return false;
  }
}

/** Describes a path, or throws a `HostError`. */
export type Describe = (path: string, options: StatOptions) => Promise<FileInfo>;

/**
 * It remembers the names of owners, so make one for each call. For `many` paths it blocks, since waiting for a thread costs several
 * times as much as a `stat`. For `one` it does not, so that a task which looks at a dead mount can time out.
 */
export function describer(locate: Locate, extent: 'one' | 'many'): Describe {
  const [stat, lstat] = extent === 'one' ? [fs.stat, fs.lstat] : [statSync, lstatSync];
  const [owners, groups] = [new Map<number, string>(), new Map<number, string>()];
  const describe: Describe = async (path, { follow, checksum }) => {
    const file = locate(path);
    const stats = await (follow ? stat(file) : lstat(file));
    const { uid, gid, size } = stats;
    const { type, mode } = splitMode(stats.mode);
    const readable = mayAccess(file, constants.R_OK);
    return {
      path,
      type,
      mode,
      uid,
      gid,
      owner: remembered(owners, uid, () => userName(uid) ?? '') || undefined,
      group: remembered(groups, gid, () => nameIn('/etc/group', gid) ?? '') || undefined,
      size,
      inode: stats.ino,
      device: stats.dev,
      links: stats.nlink,
      blocks: stats.blocks,
      blockSize: stats.blksize,
      deviceType: stats.rdev,
      atime: stats.atimeMs / 1000,
      mtime: stats.mtimeMs / 1000,
      ctime: stats.ctimeMs / 1000,
      readable,
      writable: mayAccess(file, constants.W_OK),
      executable: mayAccess(file, constants.X_OK),
      linkTarget: type === 'link' ? await readLink(file) : undefined,
      checksum: checksum && type === 'file' && readable ? await digest(file, size, checksum) : undefined,
    };
  };
  return (path, options) =>
    describe(path, options).catch((error: unknown) => Promise.reject(fromSystemError(error, path)));
}

async function readLink(file: Buffer): Promise<string> {
  return decodeText(await fs.readlink(file, 'buffer'));
}

/** The kernel's own files claim to be empty, and may take any time to read. */
export function isSmall(size: number): boolean {
  return size > 0 && size <= SMALL_FILE;
}

async function digest(file: Buffer, size: number, algorithm: ChecksumAlgorithm): Promise<string> {
  const hash = createHash(algorithm);
  for await (const chunk of isSmall(size) ? [readFileSync(file)] : createReadStream(file)) hash.update(chunk);
  return hash.digest('hex');
}

/** The name of an id. Node asks the system only about our own user, which on macOS is in no file. */
export function userName(uid: number): string | undefined {
  return uid === process.getuid?.() ? localUser().name || undefined : nameIn('/etc/passwd', uid);
}

function nameIn(database: string, id: number): string | undefined {
  try {
    return new RegExp(`^([^:#\\n]+):[^:\\n]*:${id}:`, 'm').exec(readFileSync(database, 'utf8'))?.[1];
  } catch {
    return undefined;
  }
}

/** The names in a folder, in the file system's order. */
export async function namesIn(folder: Buffer): Promise<string[]> {
  const names: string[] = [];
  for await (const entry of await fs.opendir(folder, { encoding: 'latin1', bufferSize: 1024 })) {
    names.push(decodeText(Buffer.from(entry.name, 'latin1')));
  }
  return names;
}

/** Resolves the links in an absolute path, whose end need not exist. */
export function realPath(path: string): Promise<string> {
  return resolveLinks(path, (each) => readLink(encodeText(each)).catch(ignore));
}
