import { randomInt } from 'node:crypto';
import {
  type DataObject,
  dirname,
  type FileAttributes,
  type FileContent,
  type FileInfo,
  type Host,
  HostError,
  ModuleFailure,
} from '@understudy/core';
import { failWith } from '../commands.ts';
import { withoutEndSlash } from '../paths.ts';
import { type IdLookup, idLookup, unknownAccount } from './accounts.ts';
import {
  ensureContext,
  ensureFlags,
  ensurePermissions,
  type FileChange,
  type FileContext,
  statAfter,
  statExisting,
} from './attributes.ts';
import type { AttributeDiff } from './diff.ts';
import { formatMode, octalMode, resolveMode } from './mode.ts';
import type { FileParams } from './parameters.ts';
import { asksForContext, defaultContext, readContext, selinuxIsOn } from './selinux.ts';
import { type Validation, validated } from './validate.ts';

export interface ReplaceOptions {
  /** The file that is there now. The new one takes over its mode and owner. */
  readonly existing: FileInfo | undefined;
  /** The mode to start from where there is no such file, in place of what the umask gives. */
  readonly baseMode?: number | undefined;
  readonly wanted: FileParams;
  readonly mtime?: number | undefined;
  readonly validation?: Validation | undefined;
}

export type FileState = 'absent' | 'file' | 'directory' | 'link' | 'hard';

/** What the `file` module calls the thing at a path. */
export function stateOf(info: FileInfo | undefined): FileState {
  if (info === undefined) return 'absent';
  if (info.type === 'link' || info.type === 'directory') return info.type;
  return info.links > 1 ? 'hard' : 'file';
}

/**
 * Files on a host, handled the way that all of Ansible's file modules share.
 *
 * Make one at the start of a task, just before the first read of the host: its own question then
 * shares that round trip. `ensure` honours check mode; the methods that create do not.
 */
export class ManagedFiles {
  readonly host: Host;
  private readonly idOf: IdLookup;

  constructor(
    readonly context: FileContext,
    private readonly selinux = selinuxIsOn(context.host),
  ) {
    this.host = context.host;
    this.idOf = idLookup(context.host);
    // A lost connection also fails the task's own first read, so it need not be reported from here.
    this.selinux.catch(() => undefined);
  }

  /** The same files, for finding what `ensure` would change without changing it. */
  dryRun(): ManagedFiles {
    return new ManagedFiles({ ...this.context, checkMode: true }, this.selinux);
  }

  /** Gives an existing file the wanted context, owner, group, mode and flags. */
  async ensure(info: FileInfo, wanted: FileParams, diff?: AttributeDiff): Promise<FileChange> {
    const { context } = this;
    const labelled = asksForContext(wanted) && (await this.selinux);
    const relabelled = labelled && (await ensureContext(context, info.path, wanted, { diff }));
    const outcome = await ensurePermissions({ ...context, idOf: this.idOf }, info, wanted, diff);
    const flagged = wanted.attributes !== undefined && (await ensureFlags(context, info.path, wanted.attributes, diff));
    return { changed: relabelled || outcome.changed || flagged, info: outcome.info };
  }

  /** Puts new content at a path, whole or not at all, with its attributes already set. */
  async replace(path: string, content: FileContent, options: ReplaceOptions): Promise<FileInfo> {
    const { host, context } = this;
    const { wanted, validation } = options;
    const existing = options.existing?.type === 'link' ? undefined : options.existing;
    const attributes = await this.attributesFor(path, { ...options, existing });
    const label = (await this.selinux) ? await (existing ? readContext : defaultContext)(host, path) : undefined;
    const write = async (): Promise<FileInfo> => {
      const source = validation ? { hostPath: await validated(host, content, attributes, validation) } : content;
      const writing = host.writeFile(path, source, {
        ...attributes,
        unsafe: wanted.unsafe_writes,
        inherit: existing !== undefined,
      });
      return statAfter(host, path, writing);
    };
    const info = await write().catch((error: unknown) => this.blameAccounts(error, path, wanted));
    // A file that was written in place may be another user's, whose times cannot be set.
    if (options.mtime !== undefined && wanted.unsafe_writes !== true)
      await host.setAttributes(path, { mtime: options.mtime });
    if (await this.selinux) await ensureContext(context, path, wanted, { base: label });
    if (wanted.attributes !== undefined) await ensureFlags(context, path, wanted.attributes);
    return info;
  }

  /** Creates a folder and any missing folders above it, each with the wanted attributes. */
  async makeDirectories(folder: string, wanted: FileParams = {}, diff?: AttributeDiff): Promise<FileInfo> {
    const { host } = this;
    const path = withoutEndSlash(folder);
    // An octal mode goes along, which saves a round trip.
    const mode = octalMode(wanted.mode);
    const [made, seen] = await Promise.allSettled([host.makeDirectory(path, { mode }), host.stat(path)]);
    const error: unknown = made.status === 'rejected' ? made.reason : undefined;
    const code = error instanceof HostError ? error.code : undefined;
    const parent = dirname(path);
    if (code === 'ENOENT' && parent !== '' && (await host.stat(parent)) === undefined) {
      await this.makeDirectories(parent, wanted, diff);
      return this.makeDirectories(path, wanted, diff);
    }
    const info = seen.status === 'fulfilled' ? seen.value : undefined;
    // Another task may have made it in the meantime.
    if (error !== undefined && !(code === 'EEXIST' && info?.type === 'directory')) throw error;
    return (await this.ensure(info ?? (await statExisting(host, path)), wanted, diff)).info;
  }

  /** Copies a file to a name with the time in it, and returns that name. */
  async backUp(path: string): Promise<string> {
    const now = new Date();
    const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
    // Ansible's number is a process id. Its purpose is to keep two backups of one second apart.
    const backup = `${path}.${randomInt(1000, 4_000_000)}.${local.toISOString().slice(0, 19).replace('T', '@')}~`;
    await this.host
      .copyFile(path, backup)
      .catch(failWith(({ message }) => `Could not make backup of ${path} to ${backup}: ${message}`));
    return backup;
  }

  /** The keys that Ansible adds to any result that names an existing `path` or `dest`. */
  async resultKeys(info: FileInfo | undefined): Promise<DataObject> {
    if (info === undefined) return {};
    return {
      uid: info.uid,
      gid: info.gid,
      owner: info.owner ?? String(info.uid),
      group: info.group ?? String(info.gid),
      mode: formatMode(info.mode),
      state: stateOf(info),
      secontext: (await this.selinux) ? await readContext(this.host, info.path) : undefined,
      size: info.size,
    };
  }

  private async attributesFor(path: string, options: ReplaceOptions): Promise<FileAttributes> {
    const { existing: old, wanted } = options;
    const mode = old?.mode ?? options.baseMode;
    const { uid, groups, gid, umask } = await this.host.identity();
    const subject = { path, type: 'file', mode: mode ?? 0o666 & ~umask } as const;
    // Only root can give a file away, so anyone else keeps what they may.
    const keepsGroup = old !== undefined && (uid === 0 || (old.uid === uid && [gid, ...groups].includes(old.gid)));
    return {
      mode: wanted.mode === undefined ? mode : resolveMode(wanted.mode, subject, umask),
      owner: wanted.owner ?? (uid === 0 && old?.uid !== uid ? old?.uid : undefined),
      group: wanted.group ?? (keepsGroup ? old.gid : undefined),
    };
  }

  /** Names are not looked up before a write, which saves a round trip. A failed write may be due to them. */
  private async blameAccounts(error: unknown, path: string, wanted: FileParams): Promise<never> {
    for (const kind of ['owner', 'group'] as const) {
      const name = wanted[kind];
      if (error instanceof HostError && name !== undefined && (await this.idOf(kind, name)) === undefined) {
        throw new ModuleFailure(unknownAccount(kind, name), { path });
      }
    }
    throw error;
  }
}
