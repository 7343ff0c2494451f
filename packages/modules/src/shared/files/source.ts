import { createHash } from 'node:crypto';
import { createReadStream, readFileSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import {
  type Controller,
  type FileContent,
  type FileInfo,
  type Host,
  hasCode,
  isVaulted,
  ModuleFailure,
  messageOf,
} from '@understudy/core';
import type { DiffSide } from './diff.ts';

/** Content to put on a host, wherever it comes from. */
export interface Source extends DiffSide {
  /** Its path, or a made-up name, for the `src` of a result. */
  readonly path: string;
  readonly content: FileContent;
  /** For `mode: preserve`. */
  readonly mode?: number | undefined;
  /** Set for a file of the host, whose copy takes its time, and its mode if it replaces another file. */
  readonly mtime?: number | undefined;
  readonly sha1: string;
  /** It is worked out at the first call. */
  md5(): Promise<string | undefined>;
}

/** Larger files are streamed, so that memory does not grow with them. */
const SMALL_FILE = 256 * 1024;

export function bytesSource(bytes: Buffer, path: string, mode?: number): Source {
  const digest = (algorithm: string): string => createHash(algorithm).update(bytes).digest('hex');
  return {
    path,
    header: path,
    size: bytes.length,
    content: bytes,
    mode,
    sha1: digest('sha1'),
    md5: once(async () => digest('md5')),
    read: async () => bytes,
  };
}

/** A file on the controller, decrypted if it is a vault and `decrypt` is set. */
export async function localSource(controller: Controller, path: string, decrypt: boolean): Promise<Source> {
  const unreadable = (error: unknown): never => {
    throw new ModuleFailure(`could not find src=${path}, ${messageOf(error)}`);
  };
  // For a small file, waiting for a thread costs several times as much as the call itself.
  const now = <T>(call: (path: string) => T): Promise<T> => Promise.resolve(path).then(call).catch(unreadable);
  const { size, mode: bits } = await now((file) => statSync(file));
  const mode = bits & 0o7777;
  const stored = size <= SMALL_FILE ? await now((file) => readFileSync(file)) : undefined;
  const mayBeVault = decrypt && (stored === undefined || isVaulted(stored));
  const bytes = (mayBeVault ? decrypted(controller, path) : undefined) ?? stored;
  if (bytes) return bytesSource(bytes, path, mode);
  return {
    path,
    header: path,
    size,
    content: { open: () => createReadStream(path), size },
    mode,
    sha1: await digestFile(path, 'sha1').catch(unreadable),
    md5: once(() => digestFile(path, 'md5')),
    read: () => readFile(path),
  };
}

function decrypted(controller: Controller, path: string): Buffer | undefined {
  try {
    return controller.decryptFile(path);
  } catch (error) {
    const hasNoSecret = hasCode(error, 'vault') && error.message.includes('no vault secrets found');
    if (hasNoSecret) throw error.withMessage(`A vault password or secret must be specified to decrypt ${path}`);
    throw error;
  }
}

/** A file that is on the host already, looked at with its SHA-1. */
export function hostSource(
  host: Host,
  { path, size, mode, mtime, checksum = '' }: FileInfo,
  md5: string | undefined,
): Source {
  return {
    path,
    header: path,
    size,
    content: { hostPath: path },
    mode,
    mtime,
    sha1: checksum,
    md5: async () => md5,
    read: () => host.readFile(path),
  };
}

function once<T>(work: () => Promise<T>): () => Promise<T> {
  let answer: Promise<T> | undefined;
  return () => {
    answer ??= work();
    return answer;
  };
}

export async function digestFile(path: string, algorithm: string): Promise<string> {
  const hash = createHash(algorithm);
  for await (const chunk of createReadStream(path, { highWaterMark: 1024 * 1024 })) hash.update(chunk);
  return hash.digest('hex');
}
