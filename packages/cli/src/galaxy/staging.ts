import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, createWriteStream, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { messageOf, UnderstudyError } from '@understudy/core';
import { extract } from 'tar';
import { get, type HttpOptions } from './http.ts';

/** A temporary place where content is fetched and unpacked, before any of it is installed. */
export class Staging {
  private readonly root = mkdtempSync(join(tmpdir(), 'understudy-galaxy-'));

  /** Unpacks a tarball from a path or an address. No member can land outside the new folder. */
  async archive(source: string, http: HttpOptions, sha256?: string): Promise<string> {
    const file = /^https?:/.test(source)
      ? await this.download(source, http)
      : source.startsWith('file:')
        ? fileURLToPath(source)
        : source;
    if (sha256 !== undefined && createHash('sha256').update(readFileSync(file)).digest('hex') !== sha256) {
      throw new UnderstudyError(
        'failed',
        `Mismatch artifact hash with downloaded file ${basename(new URL(source).pathname)}`,
      );
    }
    const folder = this.folder();
    await extract({ file, cwd: folder, strict: true, preserveOwner: false }).catch((error: unknown) => {
      throw new UnderstudyError('failed', `Could not unpack ${basename(source)}: ${messageOf(error)}`);
    });
    return folder;
  }

  async git(repository: string, ref: string | undefined): Promise<string> {
    const folder = this.folder();
    if (ref?.startsWith('-')) throw new UnderstudyError('failed', `'${ref}' is not a branch, a tag or a commit`);
    try {
      await promisify(execFile)('git', ['clone', '--quiet', '--', repository, folder]);
      if (ref !== undefined && ref !== '*')
        await promisify(execFile)('git', ['-C', folder, 'checkout', '--quiet', ref, '--']);
    } catch (error) {
      throw new UnderstudyError(
        'failed',
        messageOf(error)
          .replace(/:\/\/[^/@\s]*@/g, '://')
          .trim(),
      );
    }
    return folder;
  }

  remove(): void {
    rmSync(this.root, { recursive: true, force: true });
  }

  private async download(url: string, http: HttpOptions): Promise<string> {
    const response = await get(url, http);
    if (!response)
      throw new UnderstudyError('failed', `${new URL(url).origin}${new URL(url).pathname} answered 404 Not Found`);
    const file = join(this.folder(), 'download');
    await pipeline(response, createWriteStream(file));
    return file;
  }

  /** A new, empty one. */
  folder(): string {
    return mkdtempSync(join(this.root, 'part-'));
  }
}

/** Copies beside the destination first, so that a failure leaves what was installed before. */
export function install(
  source: string,
  destination: string,
  finish: (draft: string) => void,
  isWanted: (path: string) => boolean = () => true,
): void {
  mkdirSync(dirname(destination), { recursive: true });
  const holder = mkdtempSync(join(dirname(destination), '.installing-'));
  const draft = join(holder, 'new');
  try {
    mkdirSync(draft);
    const filter = (path: string): boolean =>
      path === source || (basename(path) !== '.git' && isWanted(path.slice(source.length + 1)));
    cpSync(source, draft, { recursive: true, verbatimSymlinks: true, filter });
    finish(draft);
    rmSync(destination, { recursive: true, force: true });
    renameSync(draft, destination);
  } finally {
    rmSync(holder, { recursive: true, force: true });
  }
}
