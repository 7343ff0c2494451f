import { chmodSync, chownSync, lchownSync, lstatSync } from 'node:fs';
import * as fs from 'node:fs/promises';
import { ignore } from '../../concurrency/promises.ts';
import { decodeText, encodeText } from '../../values/text.ts';
import type { Host } from '../host.ts';
import { fromComplaint, HostError } from '../host-error.ts';
import { partialName } from '../paths.ts';
import { CLONE_TREE } from '../shell/prelude.ts';
import { ownership } from '../shell/scripts.ts';
import { runLocally } from './run.ts';

export type Attributes = Parameters<Host['setAttributes']>[1];

/** The changes to the controller's files that may need a tool: Node has no calls for accounts, ACLs and extended attributes. */
export class FileChanges {
  constructor(private readonly signal: AbortSignal | undefined) {}

  async apply(file: Buffer, attributes: Attributes): Promise<void> {
    const { owner = -1, group = -1, mode, atime, mtime, follow = true } = attributes;
    if (typeof owner === 'string' || typeof group === 'string')
      await this.#run(['chown', ...(follow ? [] : ['-h']), '--', ownership(attributes), decodeText(file)], file);
    else if (owner !== -1 || group !== -1) (follow ? chownSync : lchownSync)(file, owner, group);
    if (mode !== undefined && (follow || !lstatSync(file).isSymbolicLink())) chmodSync(file, mode);
    if (atime === undefined && mtime === undefined) return;
    const now = await (follow ? fs.stat(file) : fs.lstat(file));
    await (follow ? fs.utimes : fs.lutimes)(file, atime ?? now.atimeMs / 1000, mtime ?? now.mtimeMs / 1000);
  }

  async inherit(from: Buffer, to: Buffer, mode: number | undefined): Promise<void> {
    const argv = ['cp', '--attributes-only', '--preserve=mode,xattr', '--', decodeText(from), decodeText(to)];
    await this.#run(argv, from).catch(ignore);
    if (mode !== undefined) await fs.chmod(to, mode);
  }

  async copyTree(from: Buffer, to: Buffer, follow: boolean): Promise<void> {
    if (lstatSync(to, { throwIfNoEntry: false })) throw new HostError('EEXIST', decodeText(to));
    const partial = partialName(decodeText(to));
    try {
      await this.#run(['sh', '-c', CLONE_TREE, 'sh', follow ? '-L' : '-P', decodeText(from), partial], from);
      await fs.rename(encodeText(partial), to);
    } catch (error) {
      // A run that is stopped ends the script before it has tidied up.
      await fs.rm(encodeText(partial), { recursive: true, force: true }).catch(ignore);
      throw error;
    }
  }

  async #run(argv: readonly string[], subject: Buffer): Promise<void> {
    const environment = { PATH: '/usr/bin:/bin:/usr/sbin', LC_ALL: 'C' };
    const { rc, stderr } = await runLocally(argv, { environment, signal: this.signal });
    if (rc !== 0) throw fromComplaint(stderr, decodeText(subject));
  }
}
