import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import type { Declaration, Fields, FileForecast, Inode, MachineForecast } from '@understudy/core';
import type { Action, HostEntry } from './entry.ts';
import { maskedDiff } from './file-diff.ts';
import type { Wording } from './wording.ts';

const KINDS: Readonly<Record<string, string>> = { directory: 'folder' };
const NOTHING: Omit<MachineForecast, 'name'> = { files: new Map(), declared: [] };

/**
 * A machine's net changes. They are measured from what it has now or, given a `base`, from where that plan would
 * leave it.
 */
export function changeEntries(host: string, wording: Wording, own = NOTHING, base = NOTHING): HostEntry[] {
  return [...declaredEntries(host, wording, own, base), ...fileEntries(host, wording, own, base)];
}

/** What two plans have for one key: where the base leaves the thing, and where this one does. */
function pairs<Change extends { readonly before: unknown; readonly after: unknown }>(
  own: ReadonlyMap<string, Change>,
  base: ReadonlyMap<string, Change>,
): [key: string, change: Change][] {
  return [...new Map([...base, ...own])]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, change]) => {
      const [from, to] = [base.get(key), own.get(key)];
      return [key, { ...change, before: from ? from.after : change.before, after: to ? to.after : change.before }];
    });
}

function actionOf(before: unknown, after: unknown): Action {
  return before === undefined ? 'create' : after === undefined ? 'remove' : 'update';
}

function declaredEntries(host: string, wording: Wording, own: typeof NOTHING, base: typeof NOTHING): HostEntry[] {
  const byKey = ({ declared }: typeof NOTHING) => new Map(declared.map((each) => [`${each.kind} ${each.name}`, each]));
  return pairs(byKey(own), byKey(base)).flatMap(([key, declared]) => {
    const { kind, name, before, after, author } = declared;
    const changes = fieldChanges(declared);
    const action = actionOf(before, after);
    if (before === after || (action === 'update' && changes.length === 0)) return [];
    const details = author.isDiscreet || changes.length === 0 ? [] : [wording.hide(changes.join(', '))];
    const entry = {
      section: 'changes',
      action,
      kind,
      subject: wording.hide(name),
      details,
      diff: [],
      task: wording.source(author),
    } as const;
    return { host, entry, identity: JSON.stringify([key, action, changes]), holdsSecret: author.isDiscreet };
  });
}

/** A secret field is only named: a hash has a new salt each time, so its value would not even compare. */
function fieldChanges({
  before,
  after,
  secretFields = [],
}: Pick<Declaration, 'before' | 'after' | 'secretFields'>): string[] {
  return Object.entries(after ?? {}).flatMap(([field, value]) => {
    if (value === (before?.[field] ?? '')) return [];
    if (secretFields.includes(field)) return before || value.length > 1 ? `a new ${field}` : [];
    return before ? `${field} ${before[field] || 'none'} → ${value || 'none'}` : `${field} ${value}`;
  });
}

function fileEntries(host: string, wording: Wording, own: typeof NOTHING, base: typeof NOTHING): HostEntry[] {
  const [ours, theirs] = [byStablePath(own, wording), byStablePath(base, wording)];
  const all = new Map(pairs(ours, theirs));
  return [...all].flatMap(([path, change]) => {
    const folder = all.get(posix.dirname(path));
    if (!change.after && folder?.before && folder.after?.type !== 'directory') return [];
    // One plan may have read the host's content where the other had no need to.
    const read = [ours, theirs].map((files) => files.get(path)?.before?.content).find((each) => each?.digests.sha1);
    const withContent = (inode: Inode | undefined): Inode | undefined =>
      inode?.content && !inode.content.digests.sha1 && read ? { ...inode, content: read } : inode;
    const isDiscreet = change.author.isDiscreet || theirs.get(path)?.author.isDiscreet === true;
    const author = { ...change.author, isDiscreet };
    return (
      fileEntry(
        host,
        path,
        { ...change, author, before: withContent(change.before), after: withContent(change.after) },
        wording,
      ) ?? []
    );
  });
}

function byStablePath({ files }: typeof NOTHING, wording: Wording): Map<string, FileForecast> {
  return new Map(Array.from(files, ([path, change]) => [wording.stable(path), change]));
}

function fileEntry(host: string, path: string, change: FileForecast, wording: Wording): HostEntry | undefined {
  const { before, after, author, dependsOn } = change;
  const [from, to] = [before && attributesOf(before), after && attributesOf(after)];
  const digests = [before, after].map((inode) => inode?.content?.digests.sha1);
  const attributes = fieldChanges({ before: from, after: before ? to : to && { ...to, type: '' } });
  const isRewritten = after?.content !== undefined && digests[0] !== digests[1];
  const isTouched = before && after?.isTouched && !before.isTouched && !isRewritten;
  if (!(before ?? after) || (before && after && attributes.length === 0 && !isRewritten && !isTouched))
    return undefined;
  const content = isRewritten
    ? contentChange(change, wording)
    : { diff: [], remark: isTouched ? 'its times are set' : undefined };
  const type = (after ?? before)?.type ?? 'file';
  const summary = [...attributes, content.remark ?? []].flat().join(', ');
  const entry = {
    ...({ section: 'changes', action: actionOf(before, after), kind: KINDS[type] ?? type } as const),
    ...{ subject: wording.hide(path), details: summary ? [wording.hide(summary)] : [], diff: content.diff },
    ...{ task: wording.source(author), dependsOn: dependsOn && wording.source(dependsOn) },
  };
  const texts = [before, after].map((inode) => inode?.content?.bytes?.toString('latin1') ?? '');
  const holdsSecret =
    author.isDiscreet || after?.content?.isPrivate === true || texts.some((text) => wording.hide(text) !== text);
  return { host, entry, identity: JSON.stringify([path, from, to, digests]), holdsSecret };
}

function attributesOf({ type, mode, owner, uid, group, gid, linkTarget }: Inode): Fields {
  const own: Fields =
    linkTarget === undefined ? { mode: mode.toString(8).padStart(4, '0') } : { 'link to': linkTarget };
  return { type: KINDS[type] ?? type, ...own, owner: `${owner ?? uid}:${group ?? gid}` };
}

function contentChange(
  { before, after, author }: FileForecast,
  wording: Wording,
): { diff: string[]; remark?: string | undefined } {
  const sides = [before?.content, after?.content];
  const instead = (remark: string) => ({ diff: [], remark });
  if (author.isDiscreet) return instead('its content is hidden');
  if (sides.some((side) => side?.isPrivate)) return instead(`a copy of ${after?.size} bytes`);
  const [old, fresh] = sides.map((side) => (side ? side.bytes : Buffer.alloc(0)));
  if (
    !old ||
    !fresh ||
    [old, fresh].some((bytes) => bytes.length > wording.diffLimit || bytes.includes(0) || !isUtf8(bytes))
  )
    return instead(`${after?.size} bytes of new content`);
  return { diff: maskedDiff(old.toString(), fresh.toString(), wording.mask) };
}
