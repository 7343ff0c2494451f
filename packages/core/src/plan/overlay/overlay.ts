import type { FileInfo } from '../../connection/host.ts';
import type { Cause } from '../../errors/unknown.ts';
import type { Content } from './content.ts';

/** A file, folder or link, apart from its names and from who is looking. */
export interface Inode extends Omit<FileInfo, 'path' | 'readable' | 'writable' | 'executable' | 'checksum'> {
  readonly content?: Content | undefined;
  /** A task has set its times. */
  readonly isTouched?: boolean | undefined;
}

/** The task that changes something. */
export interface Author extends Cause {
  /** Of this very call of its module, and of the task, which is the same for all its hosts and items. */
  readonly id: number;
  readonly taskId: number;
  /** It has `no_log` or `diff: false`, so what it writes is not shown. */
  readonly isDiscreet: boolean;
}

/** A path that the plan has changed. */
export interface PlannedPath {
  /** What the host really has there. */
  readonly original: Inode | undefined;
  /** The key of its inode; undefined once it is removed. */
  readonly inode: string | undefined;
  /** The last to change it. It is discreet if any was. */
  readonly author: Author;
}

/** Hard links have the same key. */
export function keyOf({ device, inode }: Pick<FileInfo, 'device' | 'inode'>): string {
  return `${device}:${inode}`;
}

/**
 * What a plan would have done to one machine's files, by their paths with all links resolved. Whatever is not here is as
 * the machine has it. No value is ever edited, so a copy of the maps is a fork.
 */
export class Overlay {
  constructor(
    readonly paths = new Map<string, PlannedPath>(),
    readonly inodes = new Map<string, Inode>(),
    /** Paths that a step may or may not have changed. `paths`, or the machine, has what is there if it has not. */
    readonly unknowns = new Map<string, Cause>(),
    private numbered = 0,
  ) {}

  get isEmpty(): boolean {
    return this.paths.size + this.unknowns.size === 0;
  }

  /** Whether a file has been changed that may have other names, anywhere. */
  get hasHardLinks(): boolean {
    return [...this.paths.values()].some((each) =>
      [each.original, this.inodeOf(each)].some((inode) => inode?.type === 'file' && inode.links > 1),
    );
  }

  fork(): Overlay {
    const { paths, inodes, unknowns } = this;
    return new Overlay(new Map(paths), new Map(inodes), new Map(unknowns), this.numbered);
  }

  /** A number for a new inode. It counts down from far above what a file system hands out. */
  nextInode(): number {
    return Number.MAX_SAFE_INTEGER - ++this.numbered;
  }

  inodeOf({ inode }: PlannedPath): Inode | undefined {
    return inode === undefined ? undefined : this.inodes.get(inode);
  }

  /** The planned and the unknown paths that lie in a folder, at any depth. */
  below(folder: string): string[] {
    const start = folder === '/' ? folder : `${folder}/`;
    const paths = new Set([...this.paths.keys(), ...this.unknowns.keys()]);
    return [...paths].filter((path) => path.startsWith(start) && path !== folder);
  }

  /** The step that has, or may have, changed a path. */
  causeAt(path: string): Cause | undefined {
    return this.unknowns.get(path) ?? this.paths.get(path)?.author;
  }
}
