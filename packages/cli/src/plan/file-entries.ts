import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import type { Fields, FileForecast, Inode, MachineForecast } from '@understudy/core';
import type { Entry, HostEntry } from './entry.ts';
import { maskedDiff } from './file-diff.ts';
import { actionOf, fieldChanges, netChanges } from './net-changes.ts';
import type { Wording } from './wording.ts';

type Files = MachineForecast['files'];

/** What is shown of a file's content: a diff, or words in its place. */
interface Shown {
  readonly diff?: readonly string[];
  readonly remark?: string;
}

/** A machine's net changes to files, folders and links. */
export function fileEntries(
  host: string,
  wording: Wording,
  own: Files = new Map(),
  base: Files = new Map(),
): HostEntry[] {
  const [ours, theirs] = [byStablePath(own, wording), byStablePath(base, wording)];
  const changes = netChanges(ours, theirs);
  return [...changes].flatMap(([path, net]) => {
    const folder = changes.get(posix.dirname(path));
    const goesWithFolder = !net.after && folder?.before && folder.after?.type !== 'directory';
    const change = withAllKnown(net, [ours.get(path) ?? net, theirs.get(path) ?? net]);
    return goesWithFolder || !isChanged(change) ? [] : entryOf(host, path, change, wording);
  });
}

function byStablePath(files: Files, wording: Wording): Files {
  return new Map(Array.from(files, ([path, change]) => [wording.stable(path), change]));
}

/** Of two plans, one may have read the host's content where the other had no need to, or may be the one to hide it. */
function withAllKnown(change: FileForecast, plans: readonly FileForecast[]): FileForecast {
  const read = plans.find(({ before }) => digestOf(before))?.before?.content;
  const filled = (inode: Inode | undefined): Inode | undefined =>
    inode?.content && read && !digestOf(inode) ? { ...inode, content: read } : inode;
  const author = { ...change.author, isDiscreet: plans.some((each) => each.author.isDiscreet) };
  return { ...change, author, before: filled(change.before), after: filled(change.after) };
}

function digestOf(inode: Inode | undefined): string | undefined {
  return inode?.content?.digests.sha1;
}

function isRewritten({ before, after }: FileForecast): boolean {
  return after?.content !== undefined && digestOf(before) !== digestOf(after);
}

function isTouched({ before, after }: FileForecast): boolean {
  return before !== undefined && !before.isTouched && after?.isTouched === true;
}

function isChanged(change: FileForecast): boolean {
  const { before, after } = change;
  if (!before || !after) return before !== after;
  return isRewritten(change) || isTouched(change) || attributeChanges(change).length > 0;
}

function entryOf(host: string, path: string, change: FileForecast, wording: Wording): HostEntry {
  const { before, after, author, dependsOn } = change;
  const { diff = [], remark } = shownOf(change, wording);
  const summary = [...attributeChanges(change), ...(remark ? [remark] : [])].join(', ');
  const entry: Entry = {
    section: 'changes',
    action: actionOf(change),
    kind: kindOf(after ?? before),
    subject: wording.hide(path),
    details: summary ? [wording.hide(summary)] : [],
    diff,
    task: wording.source(author),
    dependsOn: dependsOn && wording.source(dependsOn),
  };
  const sides = [before, after];
  const identity = JSON.stringify([path, sides.map(attributesOf), sides.map(digestOf)]);
  const isSecret = (inode: Inode | undefined): boolean =>
    inode?.content?.isPrivate === true || wording.holdsSecret(inode?.content?.bytes?.toString() ?? '');
  return { host, entry, identity, holdsSecret: author.isDiscreet || sides.some(isSecret) };
}

function kindOf(inode: Inode | undefined): string {
  return inode?.type === 'directory' ? 'folder' : (inode?.type ?? 'file');
}

function attributesOf(inode: Inode | undefined): Fields | undefined {
  if (!inode) return undefined;
  const { mode, owner, uid, group, gid, linkTarget } = inode;
  const own: Fields =
    linkTarget === undefined ? { mode: mode.toString(8).padStart(4, '0') } : { 'link to': linkTarget };
  return { ...own, owner: `${owner ?? uid}:${group ?? gid}` };
}

function attributeChanges({ before, after }: FileForecast): string[] {
  const isReplaced = before && after && before.type !== after.type;
  if (isReplaced) return [`in place of a ${kindOf(before)}`, ...fieldChanges(undefined, attributesOf(after))];
  return fieldChanges(attributesOf(before), attributesOf(after));
}

function shownOf(change: FileForecast, { diffLimit, mask }: Wording): Shown {
  const { before, after, author } = change;
  if (!isRewritten(change)) return isTouched(change) ? { remark: 'its times are set' } : {};
  if (author.isDiscreet) return { remark: 'its content is hidden' };
  if (before?.content?.isPrivate || after?.content?.isPrivate) return { remark: `a copy of ${after?.size} bytes` };
  const [old, fresh] = [textOf(before, diffLimit), textOf(after, diffLimit)];
  if (old === undefined || fresh === undefined) return { remark: `${after?.size} bytes of new content` };
  return { diff: maskedDiff(old, fresh, mask) };
}

/** Undefined for content that is binary, too long, or was not read. */
function textOf(inode: Inode | undefined, limit: number): string | undefined {
  if (!inode?.content) return '';
  const { bytes } = inode.content;
  return bytes && bytes.length <= limit && !bytes.includes(0) && isUtf8(bytes) ? bytes.toString() : undefined;
}
