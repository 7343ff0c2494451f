import { posix } from 'node:path';
import { type FileInfo, type Host, ModuleFailure } from '@understudy/core';
import { Header, type HeaderData, Pax } from 'tar';

const BLOCK = 512;
const TYPES: Partial<Record<FileInfo['type'], HeaderData['type']>> = {
  file: 'File',
  directory: 'Directory',
  link: 'SymbolicLink',
  fifo: 'FIFO',
};

export interface Member {
  readonly header: HeaderData;
  /** Opens a file's content. */
  readonly read?: () => Iterable<Buffer> | AsyncIterable<Buffer>;
}

/** What is at `source` on the host, as members at `destination`. Sockets and devices are left out. */
export async function membersOf(host: Host, source: FileInfo, destination: string): Promise<Member[]> {
  const below = source.type === 'directory' ? await host.list(source.path, { depth: Number.POSITIVE_INFINITY }) : [];
  return [source, ...below].flatMap((info) => {
    const { uid, gid, mode, owner: uname, group: gname, linkTarget: linkpath } = info;
    const path = posix.join(destination, posix.relative(source.path, info.path));
    const [type, isFile] = [TYPES[info.type], info.type === 'file'];
    const header = { path, type, mode, uid, gid, uname, gname, linkpath, size: isFile ? info.size : 0 };
    return type ? [{ header, ...(isFile && { read: () => host.readStream(info.path) }) }] : [];
  });
}

/** A tar archive as a stream, whose size is known before any file is read. */
export function archive(members: readonly Member[]): { size: number; chunks: AsyncIterable<Buffer> } {
  const size = members.reduce((sum, { header }) => sum + encode(header).length + padded(header.size ?? 0), 2 * BLOCK);
  return { size, chunks: chunksOf(members) };
}

async function* chunksOf(members: readonly Member[]): AsyncIterable<Buffer> {
  for (const { header, read } of members) {
    yield encode(header);
    let size = 0;
    for await (const chunk of read?.() ?? []) {
      size += chunk.length;
      yield chunk;
    }
    if (size !== header.size) throw new ModuleFailure(`The source of ${header.path} changed while it was copied`);
    yield Buffer.alloc(padded(size) - size);
  }
  yield Buffer.alloc(2 * BLOCK);
}

function encode(data: HeaderData): Buffer {
  const block = Buffer.alloc(BLOCK);
  const needsExtension = new Header(data).encode(block);
  return needsExtension ? Buffer.concat([new Pax(data).encode(), block]) : block;
}

function padded(size: number): number {
  return Math.ceil(size / BLOCK) * BLOCK;
}
