import {
  dirname,
  type FileAttributes,
  type FileInfo,
  type Host,
  type ModuleContext,
  ModuleFailure,
  modeAfterChown,
  unlessRefused,
} from '@understudy/core';
import { failWith } from '../commands.ts';
import { type AccountKind, type IdLookup, unknownAccount } from './accounts.ts';
import type { AttributeDiff } from './diff.ts';
import { flagChange, readFlags, writeFlags } from './flags.ts';
import { formatMode, resolveMode } from './mode.ts';
import type { FileParams } from './parameters.ts';
import { defaultContext, hasFixedContext, mergeContext, readContext, writeContext } from './selinux.ts';

/** The part of a module's context that file work needs. */
export type FileContext = Pick<ModuleContext, 'host' | 'controller' | 'checkMode' | 'diffMode'> &
  Partial<Pick<ModuleContext, 'args'>>;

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
export function statThrough(host: Host, path: string, { rough = false } = {}): Promise<FileInfo | undefined> {
  return unlessRefused(host.stat(path, { follow: true, rough }));
}

/** Whether a path is missing because a file stands where it needs a folder, as in `/etc/passwd/x`. */
export async function leadsThroughFile(host: Host, path: string): Promise<boolean> {
  const above = (each: string): string[] =>
    ['', each].includes(dirname(each)) ? [] : [dirname(each), ...above(dirname(each))];
  const found = await Promise.all(above(path).map((each) => statThrough(host, each)));
  return found.some((info) => info !== undefined && info.type !== 'directory');
}

/** Whether this is a link that leads nowhere. Access is tested through a link, so most need no further question. */
export async function isDangling(host: Host, info: FileInfo): Promise<boolean> {
  return info.type === 'link' && !info.readable && (await statThrough(host, info.path)) === undefined;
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

export type AccountContext = FileContext & { readonly idOf: IdLookup };

/** What differs from the wanted owner, group and mode. It asks the host nothing when they are right. */
export async function planPermissions(
  context: AccountContext,
  info: FileInfo,
  wanted: FileParams,
  diff?: AttributeDiff,
): Promise<FileAttributes & { readonly changed: boolean }> {
  const { host, checkMode } = context;
  const [owner, group, { umask }] = await Promise.all([
    differingId(context, info, 'owner', wanted.owner),
    differingId(context, info, 'group', wanted.group),
    host.identity(),
  ]);
  const changesHands = owner !== undefined || group !== undefined;
  const oldMode = changesHands && !checkMode ? modeAfterChown(info) : info.mode;
  const mode = wanted.mode === undefined ? undefined : resolveMode(wanted.mode, { ...info, mode: oldMode }, umask);
  const modeDiffers = mode !== undefined && mode !== oldMode;
  if (owner !== undefined) diff?.record('owner', info.uid, owner);
  if (group !== undefined) diff?.record('group', info.gid, group);
  if (modeDiffers) diff?.record('mode', formatMode(oldMode), formatMode(mode));
  // Linux keeps no mode for a link. Ansible finds that out by trying, and so not in check mode.
  if (info.type === 'link' && !checkMode) return { changed: changesHands, owner, group };
  return { changed: changesHands || modeDiffers, owner, group, mode };
}

/** Brings a file's owner, group and mode to what is wanted. */
export async function ensurePermissions(
  context: AccountContext,
  info: FileInfo,
  wanted: FileParams,
  diff?: AttributeDiff,
): Promise<FileChange> {
  const { host, checkMode } = context;
  const { path } = info;
  const { changed, owner, group, mode } = await planPermissions(context, info, wanted, diff);
  if (!changed || checkMode) return { changed, info };
  const setting = host.setAttributes(path, { owner, group, mode, follow: false }).catch(
    failWith(({ message }) => {
      if (owner !== undefined) return new ModuleFailure(`chown failed: ${message}`, { path });
      if (group !== undefined) return new ModuleFailure('chgrp failed', { path });
      return new ModuleFailure('chmod failed', { path, details: message });
    }),
  );
  return { changed, info: await statAfter(host, path, setting) };
}

/** The id to change to, if there is one. */
async function differingId(
  { idOf }: AccountContext,
  info: FileInfo,
  kind: AccountKind,
  name: string | undefined,
): Promise<number | undefined> {
  if (name === undefined || name === info[kind]) return undefined;
  const id = await idOf(kind, name);
  if (id === undefined) throw new ModuleFailure(unknownAccount(kind, name), { path: info.path });
  return id === (kind === 'owner' ? info.uid : info.gid) ? undefined : id;
}

export async function ensureFlags(
  { host, controller, checkMode }: FileContext,
  path: string,
  wanted: string,
  diff?: AttributeDiff,
): Promise<boolean> {
  const [{ attr_flags: current }, chattr] = await Promise.all([readFlags(host, path), host.which('chattr')]);
  const change = flagChange(current, wanted);
  if (change === undefined) return false;
  if (chattr === undefined) {
    controller.warn(`The host has no chattr, so ${path} did not get the attributes ${wanted}`);
    return false;
  }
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
