import { createHash } from 'node:crypto';
import { accessSync, constants, createReadStream, readFileSync, type Stats } from 'node:fs';
import * as fs from 'node:fs/promises';
import { ignore } from '../../concurrency/promises.ts';
import { decodeText, encodeText } from '../../values/text.ts';
import type { ChecksumAlgorithm, FileInfo, StatOptions } from '../host.ts';
import { resolveLinks, splitMode } from '../paths.ts';
import { localUser } from './user.ts';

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

export async function readFileInfo(path: string, file: Buffer, options: StatOptions): Promise<FileInfo> {
  const stats = await (options.follow ? fs.stat(file) : fs.lstat(file));
  const readable = mayAccess(file, constants.R_OK);
  return {
    path,
    ...splitMode(stats.mode),
    ...numbersOf(stats),
    owner: userName(stats.uid),
    group: nameIn('/etc/group', stats.gid),
    readable,
    writable: mayAccess(file, constants.W_OK),
    executable: mayAccess(file, constants.X_OK),
    linkTarget: stats.isSymbolicLink() ? await readLink(file) : undefined,
    checksum: options.checksum && stats.isFile() && readable ? await digest(file, options.checksum) : undefined,
  };
}

type Numbers = 'uid' | 'gid' | 'size' | 'inode' | 'device' | 'links' | 'blocks' | 'blockSize' | 'deviceType';

function numbersOf(stats: Stats): Pick<FileInfo, Numbers | 'atime' | 'mtime' | 'ctime'> {
  const { uid, gid, size, blocks } = stats;
  const times = { atime: stats.atimeMs / 1000, mtime: stats.mtimeMs / 1000, ctime: stats.ctimeMs / 1000 };
  const layout = { inode: stats.ino, device: stats.dev, links: stats.nlink, blockSize: stats.blksize };
  return { uid, gid, size, blocks, deviceType: stats.rdev, ...layout, ...times };
}

async function readLink(file: Buffer): Promise<string> {
  return decodeText(await fs.readlink(file, 'buffer'));
}

async function digest(file: Buffer, algorithm: ChecksumAlgorithm): Promise<string> {
  const hash = createHash(algorithm);
  for await (const chunk of createReadStream(file)) hash.update(chunk);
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
  for await (const entry of await fs.opendir(folder, { encoding: 'latin1' })) {
    names.push(decodeText(Buffer.from(entry.name, 'latin1')));
  }
  return names;
}

/** Resolves the links in an absolute path, whose end need not exist. */
export function realPath(path: string): Promise<string> {
  return resolveLinks(path, (each) => readLink(encodeText(each)).catch(ignore));
}
