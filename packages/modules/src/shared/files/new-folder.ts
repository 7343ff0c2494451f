import { dirname, type FileInfo, type FileOwners, HostError, type Identity } from '@understudy/core';
import { type FileContext, statExisting, statThrough } from './attributes.ts';
import type { AttributeDiff } from './diff.ts';
import { formatMode, octalMode } from './mode.ts';
import type { FileParams } from './parameters.ts';

const [SETGID, OWNER_ALL] = [0o2000, 0o700];

/** chown reads a dot or a colon as the start of a group. */
const PLAIN_NAME = /^\w[\w-]*$/;

interface NewFolder {
  readonly wanted: FileParams;
  readonly diff: AttributeDiff | undefined;
  /** The task is done once the folder has its owner, group and mode. */
  readonly isLast: boolean;
}

/** The attributes that are set in the round trip that makes a folder. */
interface Initial extends FileOwners {
  readonly mode?: number | undefined;
}

/** The group that a new file gets. A setgid folder gives its own. */
export function groupInside(folder: FileInfo | undefined, { gid }: Identity): number {
  return folder && folder.mode & SETGID ? folder.gid : gid;
}

/** Makes one folder, with as many of its attributes as can go along. The caller sees to the rest. */
export async function newFolder(
  context: FileContext,
  path: string,
  { wanted, diff, isLast }: NewFolder,
  makeParent: (path: string) => Promise<unknown>,
): Promise<FileInfo> {
  const { host } = context;
  const identity = await host.identity();
  // A diff that is shown must have what the folder really began with.
  const initial = context.diffMode ? {} : initialAttributes(wanted);
  const isComplete = (['owner', 'group', 'mode'] as const).every(
    (name) => wanted[name] === undefined || initial[name] !== undefined,
  );
  const owner = initial.owner === identity.user ? undefined : initial.owner;
  const owners = (owner ?? initial.group) === undefined ? undefined : { owner, group: initial.group };
  const needsNoMore = isLast && isComplete;
  const mayMakeParents = needsNoMore && !owners && suitsParents(initial.mode);
  const parent = dirname(path);
  const lookAbove = (): Promise<FileInfo | undefined> => statThrough(host, parent || '.', { rough: true });
  // Looking costs the host a process, and only a diff needs to know what the folder inherits.
  const looksAhead = diff !== undefined && (initial.mode ?? initial.group) !== undefined;
  const [made, seen, above] = await Promise.allSettled([
    host.makeDirectory(path, { mode: initial.mode, owners, mayMakeParents, isLast: needsNoMore }),
    host.stat(path),
    looksAhead ? lookAbove() : undefined,
  ]);
  const info = seen.status === 'fulfilled' ? seen.value : undefined;
  const folder = above.status === 'fulfilled' ? above.value : undefined;
  if (made.status === 'rejected') {
    if (!(made.reason instanceof HostError)) throw made.reason;
    if (made.reason.code === 'ENOENT' && parent !== '' && !(looksAhead ? folder : await lookAbove())) {
      await makeParent(parent);
      return newFolder(context, path, { wanted, diff, isLast: false }, () => Promise.reject(made.reason));
    }
    // Another task may have made it in the meantime, or only its owners were refused.
    if (info?.type !== 'directory') throw made.reason;
  }
  const now = info ?? (await statExisting(host, path));
  if (diff) recordInitial(diff, initial, now, folder, identity);
  return now;
}

/** What is made inside a folder of this mode is neither refused nor given setgid, so that folder need not be looked at. */
function suitsParents(mode = OWNER_ALL): boolean {
  return (mode & (SETGID | OWNER_ALL)) === OWNER_ALL;
}

function initialAttributes({ owner, group, mode }: FileParams): Initial {
  const isPlain = [owner, group].every((name) => name === undefined || PLAIN_NAME.test(name));
  return isPlain ? { owner, group, mode: octalMode(mode) } : { mode: octalMode(mode) };
}

/** Ansible makes a plain folder and then changes it, and its result tells of that. */
function recordInitial(
  diff: AttributeDiff,
  { owner, group, mode }: Initial,
  made: FileInfo,
  above: FileInfo | undefined,
  identity: Identity,
): void {
  const plainGroup = groupInside(above, identity);
  const plainMode = (0o777 & ~identity.umask) | ((above?.mode ?? 0) & SETGID);
  if (owner !== undefined && made.uid !== identity.uid) diff.record('owner', identity.uid, made.uid);
  if (group !== undefined && made.gid !== plainGroup) diff.record('group', plainGroup, made.gid);
  if (mode !== undefined && mode !== plainMode) diff.record('mode', formatMode(plainMode), formatMode(mode));
}
