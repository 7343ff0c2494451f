import { basename, type DataObject } from '@understudy/core';
import type { Snapshot } from './snapshot.ts';

export type Names = ReadonlyMap<string, readonly string[]>;

/** Each device's names in a folder of links. */
export function namesOfDevices(snapshot: Snapshot, folder: string): Names {
  return grouped(snapshot.namesIn(folder).map((name) => [basename(snapshot.link(`${folder}/${name}`) ?? ''), name]));
}

export function grouped(pairs: readonly (readonly [string, string])[]): Names {
  const groups = new Map<string, string[]>();
  for (const [device, name] of pairs) groups.set(device, [...(groups.get(device) ?? []), name].sort());
  return groups;
}

/** The format in which `stat -f` prints what `readUsage` reads. */
export const USAGE_FORMAT = '%s %S %b %a %c %d %n';

/** The mount point, and its sizes as facts. */
export function readUsage(line: string): [string, DataObject] {
  const words = line.split(' ');
  const [size = 0, unit = 0, blocks = 0, available = 0, inodes = 0, freeInodes = 0] = words.map(Number);
  const usage = {
    size_total: unit * blocks,
    size_available: unit * available,
    block_size: size,
    block_total: blocks,
    block_available: available,
    block_used: blocks - available,
    inode_total: inodes,
    inode_available: freeInodes,
    inode_used: inodes - freeInodes,
  };
  return [words.slice(6).join(' '), usage];
}
