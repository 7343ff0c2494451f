import { type FileInfo, type Host, type ModuleContext, ModuleFailure } from '@understudy/core';
import { failWith, unlessRefused } from '../commands.ts';
import { type AccountKind, type IdLookup, notYetCreated, unknownAccount } from './accounts.ts';
import type { AttributeDiff } from './diff.ts';
import { flagChange, readFlags, writeFlags } from './flags.ts';
import { formatMode, resolveMode } from './mode.ts';
import type { FileParams } from './parameters.ts';
import { defaultContext, hasFixedContext, mergeContext, readContext, writeContext } from './selinux.ts';

/** The part of a module's context that file work needs. */
export type FileContext = Pick<ModuleContext, 'host' | 'controller' | 'checkMode' | 'diffMode'>;

/** What a step did, and the file as it is afterwards. */
export interface FileChange {
  readonly changed: boolean;
  readonly info: FileInfo;
}

/** A path, and what is there. */
export interface Found {
  readonly path: string;
  readonly info: FileInfo | undefined;
}

/** Reads the state of a path that was there a moment ago. */
export async function statExisting(host: Host, path: string): Promise<FileInfo> {
  const info = await host.stat(path);
  if (info === undefined) throw new ModuleFailure(`${path} was removed while the task was working on it`);
  return info;
}

/** What a path leads to. Undefined also for a circle of links. */
export function statThrough(host: Host, path: string): Promise<FileInfo | undefined> {
  return unlessRefused(host.stat(path, { follow: true }));
}

/** Whether this is a folder or a link to one. */
export async function isFolder(host: Host, info: FileInfo | undefined): Promise<boolean> {
  return (info?.type === 'link' ? await statThrough(host, info.path) : info)?.type === 'directory';
}

/** What a link leads to, under its real path. Anything else is itself. */
export async function followLink(host: Host, path: string, info: FileInfo | undefined): Promise<Found> {
  if (info?.type !== 'link') return { path, info };
  const [real, target] = await Promise.all([host.realPath(path), statThrough(host, path)]);
  return { path: real, info: target && { ...target, path: real } };
}

/** Reads the state of a path in the same round trip as a change to it. The change's own failure comes first. */
export async function statAfter(host: Host, path: string, change: Promise<unknown>): Promise<FileInfo> {
  const seen = statExisting(host, path);
  await Promise.allSettled([change, seen]);
  await change;
  return seen;
}

/** Brings a file's owner, group and mode to what is wanted. It asks the host nothing when they are right. */
export async function ensurePermissions(
  context: FileContext & { readonly idOf: IdLookup },
  info: FileInfo,
  wanted: FileParams,
  diff?: AttributeDiff,
): Promise<FileChange> {
  const { host, checkMode } = context;
  const { path } = info;
  const [owner, group, { umask }] = await Promise.all([
    differingId(context, info, 'owner', wanted.owner),
    differingId(context, info, 'group', wanted.group),
    host.identity(),
  ]);
  // Linux keeps no mode for a link.
  const mode = wanted.mode === undefined || info.type === 'link' ? undefined : resolveMode(wanted.mode, info, umask);
  const modeDiffers = mode !== undefined && mode !== info.mode;
  if (owner !== undefined) diff?.record('owner', info.uid, owner);
  if (group !== undefined) diff?.record('group', info.gid, group);
  if (modeDiffers) diff?.record('mode', formatMode(info.mode), formatMode(mode));
  const changed = modeDiffers || owner !== undefined || group !== undefined;
  if (!changed || checkMode) return { changed, info };

  // The mode goes along even if it is right, since a change of owner clears setuid.
  const setting = host.setAttributes(path, { owner, group, mode, follow: false }).catch(
    failWith(({ message }) => {
      if (owner !== undefined) return new ModuleFailure(`chown failed: ${message}`, { path });
      return new ModuleFailure(group === undefined ? 'chmod failed' : 'chgrp failed', { path, details: message });
    }),
  );
  return { changed, info: await statAfter(host, path, setting) };
}

/** The id to change to, if there is one. In check mode an account that does not exist yet stays a name. */
async function differingId(
  { idOf, controller, checkMode }: FileContext & { readonly idOf: IdLookup },
  info: FileInfo,
  kind: AccountKind,
  name: string | undefined,
): Promise<number | string | undefined> {
  if (name === undefined || name === info[kind]) return undefined;
  const id = await idOf(kind, name);
  if (id !== undefined) return id === (kind === 'owner' ? info.uid : info.gid) ? undefined : id;
  if (!checkMode) throw new ModuleFailure(unknownAccount(kind, name), { path: info.path });
  controller.warn(notYetCreated(kind, name));
  return name;
}

export async function ensureFlags(
  { host, checkMode }: FileContext,
  path: string,
  wanted: string,
  diff?: AttributeDiff,
): Promise<boolean> {
  const { attr_flags: current } = await readFlags(host, path);
  const change = flagChange(current, wanted);
  if (change === undefined) return false;
  diff?.record('attributes', current, change);
  if (!checkMode) await writeFlags(host, path, change);
  return true;
}

/** For a host with SELinux on. The task's parts go on top of `base`, or else of the file's own context. */
export async function ensureContext(
  { host, checkMode }: FileContext,
  path: string,
  wanted: FileParams,
  { base, diff }: { readonly base?: string | undefined; readonly diff?: AttributeDiff | undefined },
): Promise<boolean> {
  const [current, byDefault] = await Promise.all([readContext(host, path), defaultContext(host, path)]);
  if (current === undefined) return false;
  const context = mergeContext(base ?? current, wanted, byDefault);
  if (context === current || (await hasFixedContext(host, path))) return false;
  diff?.record('secontext', current.split(':'), context.split(':'));
  if (!checkMode) await writeContext(host, path, context);
  return true;
}
