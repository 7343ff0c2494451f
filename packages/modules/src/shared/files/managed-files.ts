import { randomInt } from 'node:crypto';
import {
  type DataObject,
  dirname,
  type FileAttributes,
  type FileContent,
  type FileInfo,
  type Host,
  HostError,
  type Identity,
  ModuleFailure,
  type ModuleResult,
  modeAfterChown,
  parseBoolean,
  unlessRefused,
} from '@understudy/core';
import { failWith } from '../commands.ts';
import { withoutEndSlash } from '../paths.ts';
import { ACCOUNT_KINDS, type IdLookup, idLookup, unknownAccount } from './accounts.ts';
import {
  ensureContext,
  ensureFlags,
  ensurePermissions,
  type FileChange,
  type FileContext,
  isDangling,
  planPermissions,
  statAfter,
  statThrough,
} from './attributes.ts';
import type { AttributeDiff } from './diff.ts';
import { ensurePermissionsTogether } from './many-files.ts';
import { formatMode, resolveMode } from './mode.ts';
import { groupInside, newFolder } from './new-folder.ts';
import type { FileParams } from './parameters.ts';
import { asksForContext, defaultContext, readContext, selinuxIsOn } from './selinux.ts';
import { type Validation, validated } from './validate.ts';

export interface ReplaceOptions {
  /** The file that is there now. The new one takes over its mode and owner. */
  readonly existing: FileInfo | undefined;
  /** The mode to start from where there is no such file, in place of what the umask gives. */
  readonly baseMode?: number | undefined;
  /** The mode to start from where that file's owner or group cannot be kept. */
  readonly foreignMode?: number | undefined;
  readonly wanted: FileParams;
  readonly mtime?: number | undefined;
  /** The task goes on to change more, whatever its extent. */
  readonly isFollowed?: boolean | undefined;
  readonly validation?: Validation | undefined;
  /** A backup that was just made. If the host refuses the new file it is removed, or each run would add one. */
  readonly backupFile?: string | undefined;
}

/** A task for `one path` ends once it has written or made that, so the host may be told which change is its last. */
export type Extent = 'one path' | 'several paths';

export type FileState = 'absent' | 'file' | 'directory' | 'link' | 'hard';

/** What the `file` module calls the thing at a path. */
export function stateOf(info: FileInfo | undefined): FileState {
  if (info === undefined) return 'absent';
  if (info.type === 'link' || info.type === 'directory') return info.type;
  return info.links > 1 ? 'hard' : 'file';
}

/** Only root can give a file away, so anyone else keeps what they may. */
function canKeepOwners({ uid, gid, groups }: Identity, old: FileInfo): boolean {
  return uid === 0 || (old.uid === uid && [gid, ...groups].includes(old.gid));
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
  private readonly selinux: Promise<boolean>;

  constructor(
    readonly context: FileContext,
    private readonly extent: Extent = 'several paths',
  ) {
    this.selinux = selinuxIsOn(context.host);
    this.host = context.host;
    this.idOf = idLookup(context.host);
    // A lost connection also fails the task's own first read, so it need not be reported from here.
    this.selinux.catch(() => undefined);
  }

  /** Gives an existing file the wanted context, owner, group, mode and flags. */
  async ensure(info: FileInfo, wanted: FileParams, diff?: AttributeDiff): Promise<FileChange> {
    const { context } = this;
    try {
      const labelled = asksForContext(wanted) && (await this.selinux);
      const relabelled = labelled && (await ensureContext(context, info.path, wanted, { diff }));
      const outcome = await ensurePermissions({ ...context, idOf: this.idOf }, info, wanted, diff);
      const flagged =
        wanted.attributes !== undefined && (await ensureFlags(context, info.path, wanted.attributes, diff));
      return { changed: relabelled || outcome.changed || flagged, info: outcome.info };
    } catch (error) {
      return this.describing(error);
    }
  }

  /** `ensure` for many files. Tells whether any has changed. */
  async ensureAll(infos: readonly FileInfo[], wanted: FileParams): Promise<boolean> {
    const isPlain = wanted.attributes === undefined && !(asksForContext(wanted) && (await this.selinux));
    const together = isPlain && ensurePermissionsTogether({ ...this.context, idOf: this.idOf }, infos, wanted);
    const changed = together ? await together.catch(this.describing) : undefined;
    return changed ?? (await Promise.all(infos.map((info) => this.ensure(info, wanted)))).some((each) => each.changed);
  }

  /** Whether `replace` will give the new file another context, owner, group or mode than it takes from this one. */
  async wouldChange(
    old: FileInfo,
    { wanted, foreignMode }: Pick<ReplaceOptions, 'wanted' | 'foreignMode'>,
    diff: AttributeDiff,
  ): Promise<boolean> {
    const { context } = this;
    const identity = await this.host.identity();
    const own = { uid: identity.uid, gid: identity.gid, owner: identity.user, group: undefined };
    const info = canKeepOwners(identity, old) ? old : { ...old, ...own, mode: foreignMode ?? old.mode };
    const labelled = asksForContext(wanted) && (await this.selinux);
    const relabels = labelled && (await ensureContext({ ...context, checkMode: true }, info.path, wanted, { diff }));
    const plan = await planPermissions({ ...context, idOf: this.idOf }, info, wanted, diff).catch(this.describing);
    return relabels || plan.changed;
  }

  /** A failure that, like any of Ansible's, also describes the file at its `path` or `dest`. */
  async failure(message: string, result: ModuleResult): Promise<ModuleFailure> {
    const path = result.path ?? result.dest;
    const info = typeof path === 'string' ? await unlessRefused(this.host.stat(path)) : undefined;
    return new ModuleFailure(message, { ...result, ...(await this.resultKeys(info)) });
  }

  /** A `catch` handler that makes any failure such a one. */
  private readonly describing = async (error: unknown): Promise<never> => {
    throw error instanceof ModuleFailure ? await this.failure(error.message, error.result) : error;
  };

  /** Whether a file that cannot be replaced by renaming may be written in place. */
  async allowsUnsafeWrites({ unsafe_writes }: FileParams): Promise<boolean> {
    const { environment } = await this.host.identity();
    return unsafe_writes ?? parseBoolean(environment.ANSIBLE_UNSAFE_WRITES ?? 'no') === true;
  }

  /** Puts new content at a path, whole or not at all, with its attributes already set. */
  async replace(path: string, content: FileContent, options: ReplaceOptions): Promise<FileInfo> {
    const { host, context } = this;
    const { wanted, validation, backupFile } = options;
    const existing = options.existing?.type === 'link' ? undefined : options.existing;
    const attributes = await this.attributesFor(path, { ...options, existing });
    const unsafe = await this.allowsUnsafeWrites(wanted);
    const { uid } = await host.identity();
    const isForeign = existing !== undefined && uid !== 0 && existing.uid !== uid;
    const label = (await this.selinux) ? await (existing ? readContext : defaultContext)(host, path) : undefined;
    const isLast = !options.isFollowed && (await this.needsNoMore(wanted));
    const write = async (): Promise<FileInfo> => {
      const source = validation ? { hostPath: (await validated(host, content, attributes, validation)).path } : content;
      const how = {
        ...attributes,
        unsafe: unsafe && !isForeign,
        inherit: existing !== undefined,
        replaces: existing,
        modified: options.mtime,
        isLast,
      };
      return statAfter(host, path, host.writeFile(path, source, how)).catch(async (error: unknown) => {
        if (!(unsafe && isForeign && error instanceof HostError)) throw error;
        // Another user's file can at most be written in place, and its attributes are not ours to set.
        return (await this.ensure(await statAfter(host, path, host.writeFile(path, source, { unsafe })), wanted)).info;
      });
    };
    const info = await write().catch(async (error: unknown) => {
      // A write in place may have failed halfway.
      if (error instanceof HostError && backupFile && !unsafe) await unlessRefused(host.remove(backupFile));
      return this.blameAccounts(error, path, wanted);
    });
    if (await this.selinux) await ensureContext(context, path, wanted, { base: label });
    if (wanted.attributes !== undefined) await ensureFlags(context, path, wanted.attributes);
    return info;
  }

  /** Whether new files need nothing but their owner, group and mode, which the host can give to many at once. */
  async canCreateTogether(wanted: FileParams): Promise<boolean> {
    return this.host.createFiles !== undefined && this.needsOnlyPermissions(wanted);
  }

  /** Creates a folder and any missing folders above it, each with the wanted attributes. */
  async makeDirectories(folder: string, wanted: FileParams = {}, diff?: AttributeDiff): Promise<FileInfo> {
    const make = async (path: string, isLast: boolean): Promise<FileInfo> => {
      const info = await newFolder(this.context, path, { wanted, diff, isLast }, (parent) => make(parent, false));
      return (await this.ensure(info, wanted, diff)).info;
    };
    return make(withoutEndSlash(folder), await this.needsNoMore(wanted));
  }

  /** Copies a file to a name with the time in it, and returns that name. */
  async backUp(path: string): Promise<string> {
    const now = new Date();
    const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
    // Ansible's number is a process id. Its purpose is to keep two backups of one second apart.
    const backup = `${path}.${randomInt(1000, 4_000_000)}.${local.toISOString().slice(0, 19).replace('T', '@')}~`;
    const { host } = this;
    const [original] = await Promise.all([statThrough(host, path), host.copyFile(path, backup)]).catch(
      async (error) => {
        await unlessRefused(host.remove(backup));
        return failWith(({ message }) => `Could not make backup of ${path} to ${backup}: ${message}`)(error);
      },
    );
    if (await this.selinux) await ensureContext(this.context, backup, {}, { base: await readContext(host, path) });
    // Ansible gives the copy to the file's owner afterwards, which takes setuid away.
    if (original && modeAfterChown(original) !== original.mode && !(await this.isOwnedAsNew(original)))
      await host.setAttributes(backup, { mode: modeAfterChown(original) });
    return backup;
  }

  /** Whether the task has made a new file differ from one that is simply created. */
  async differsFromPlain(info: FileInfo, wanted: FileParams, diff?: AttributeDiff): Promise<boolean> {
    const { uid, umask } = await this.host.identity();
    const gid = wanted.group === undefined ? info.gid : await this.groupOfNew(info.path);
    const sides = [
      ['owner', uid, info.uid],
      ['group', gid, info.gid],
      ['mode', formatMode(0o666 & ~umask), formatMode(info.mode)],
    ] as const;
    const differing = sides.filter(([name, plain, actual]) => wanted[name] !== undefined && plain !== actual);
    for (const [name, plain, actual] of differing) diff?.record(name, plain, actual);
    return differing.length > 0;
  }

  /** The group that a new file at a path gets. */
  private async groupOfNew(path: string): Promise<number> {
    const [own, folder] = await Promise.all([this.host.identity(), statThrough(this.host, dirname(path) || '.')]);
    return groupInside(folder, own);
  }

  /** Whether a new file beside this one would have its owner and group. */
  private async isOwnedAsNew({ path, uid, gid }: FileInfo): Promise<boolean> {
    return uid === (await this.host.identity()).uid && gid === (await this.groupOfNew(path));
  }

  /** The keys that Ansible adds to any result that names an existing `path` or `dest`. */
  async resultKeys(info: FileInfo | undefined): Promise<DataObject> {
    if (info === undefined || (await isDangling(this.host, info))) return {};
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

  /** Whether the task is done once its path is there with its owner, group and mode. */
  private async needsNoMore(wanted: FileParams): Promise<boolean> {
    return this.extent === 'one path' && this.needsOnlyPermissions(wanted);
  }

  /** Flags and an SELinux context each take a further change. */
  private async needsOnlyPermissions({ attributes }: FileParams): Promise<boolean> {
    return attributes === undefined && !(await this.selinux);
  }

  private async attributesFor(path: string, options: ReplaceOptions): Promise<FileAttributes> {
    const { existing: old, wanted } = options;
    const identity = await this.host.identity();
    const { user, uid, gid, umask } = identity;
    const isNot = (name: string | undefined, ...same: unknown[]): boolean =>
      name !== undefined && !same.map(String).includes(name);
    const holder = old ?? { owner: user, uid, group: user, gid };
    const changesHands = isNot(wanted.owner, holder.owner, holder.uid) || isNot(wanted.group, holder.group, holder.gid);
    const keepsGroup = old !== undefined && canKeepOwners(identity, old);
    const kept = old ? (keepsGroup ? old.mode : (options.foreignMode ?? old.mode)) : options.baseMode;
    const mode = kept !== undefined && changesHands ? modeAfterChown({ type: 'file', mode: kept }) : kept;
    const subject = { path, type: 'file', mode: mode ?? 0o666 & ~umask } as const;
    return {
      mode: wanted.mode === undefined ? mode : resolveMode(wanted.mode, subject, umask),
      owner: wanted.owner ?? (uid === 0 && old?.uid !== uid ? old?.uid : undefined),
      group: wanted.group ?? (keepsGroup ? old.gid : undefined),
    };
  }

  /** Names are not looked up before a write, which saves a round trip. A failed write may be due to them. */
  private async blameAccounts(error: unknown, path: string, wanted: FileParams): Promise<never> {
    for (const kind of ACCOUNT_KINDS) {
      const name = wanted[kind];
      if (error instanceof HostError && name !== undefined && (await this.idOf(kind, name)) === undefined) {
        throw await this.failure(unknownAccount(kind, name), { path });
      }
    }
    throw error;
  }
}
