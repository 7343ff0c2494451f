import { posix } from 'node:path';
import type { ChecksumAlgorithm, FileInfo, Host, Identity, StatOptions } from '../../connection/host.ts';
import { HostError, unlessRefused } from '../../connection/host-error.ts';
import { resolveLinks } from '../../connection/paths.ts';
import { remembered } from '../../connection/remembered.ts';
import { type Cause, Unknown } from '../../errors/unknown.ts';
import { basename, dirname, joinPath } from '../../values/paths.ts';
import { type Content, digestOf } from './content.ts';
import { type Inode, keyOf, type Overlay } from './overlay.ts';

/** A path with its links resolved, and what would be there. */
export interface Place {
  readonly path: string;
  readonly info: FileInfo | undefined;
  /** Set if the overlay has it. */
  readonly inode?: Inode | undefined;
  /** Undefined for the root. */
  readonly folder: Place | undefined;
}

/** What the host has on the way to a file, by the user who asked and the path. A plan changes none of it. */
export type KnownFolders = Map<string, Promise<FileInfo | undefined>>;

/** One user's view of a machine's files: the overlay's where it has them, and else the machine's own. */
export class Tree {
  constructor(
    readonly real: Host,
    readonly overlay: Overlay,
    readonly identity: Identity,
    private readonly folders: KnownFolders,
    /** If it returns, the path is seen as it would be without that step. */
    private readonly onUnknown: (cause: Cause) => void,
  ) {}

  /** Throws as the kernel would if the way there is missing or barred. */
  async locate(given: string, { follow, checksum }: StatOptions = {}): Promise<Place> {
    if (given === '') throw new HostError('ENOENT', given);
    const absolute = joinPath(this.identity.cwd, given);
    // Such an end names a folder, and so goes through a link.
    const namesFolder = /\/\.{0,2}$/.test(absolute);
    const unfollowed = namesFolder
      ? await this.realPath(absolute)
      : joinPath(await this.realPath(dirname(absolute)), basename(absolute));
    let place = await this.at(unfollowed, given, { checksum });
    if (follow && place.info?.type === 'link')
      place = await this.at(await this.realPath(unfollowed), given, { checksum });
    if ((follow || namesFolder) && place.info?.type === 'link') throw new HostError('ELOOP', given);
    if (namesFolder && place.info && place.info.type !== 'directory') throw new HostError('ENOTDIR', given);
    return place;
  }

  realPath(given: string): Promise<string> {
    return resolveLinks(joinPath(this.identity.cwd, given), async (path) => {
      const place = await unlessRefused(this.at(path, given));
      return place?.info?.linkTarget;
    });
  }

  /** What a link leads to, or undefined if it cannot be followed. */
  async targetOf(link: string): Promise<FileInfo | undefined> {
    const place = await unlessRefused(this.at(await this.realPath(link), link));
    return place?.info?.type === 'link' ? undefined : place?.info;
  }

  /** What would be in a folder, with the host's own entries first. */
  async children(folder: Place, checksum?: ChecksumAlgorithm): Promise<Place[]> {
    const own = this.showsHost(folder) ? await this.real.list(folder.path, { checksum }) : [];
    const byPath = new Map(own.map((info) => [info.path, info]));
    const planned = this.overlay.below(folder.path).filter((path) => dirname(path) === folder.path);
    const paths = [...new Set([...byPath.keys(), ...planned])];
    const places = await Promise.all(paths.map((path) => this.placeOf(path, folder, checksum, () => byPath.get(path))));
    return places.filter(({ info }) => info !== undefined);
  }

  /** Whether what the host has in a folder would still be there. */
  showsHost({ path }: Place): boolean {
    const planned = this.overlay.paths.get(path);
    return planned === undefined || planned.original?.type === 'directory';
  }

  /** The error for content that was too large to keep. */
  tooLarge(path: string): Unknown {
    const cause: Cause = this.overlay.causeAt(path) ?? { title: `the content of ${path}` };
    return new Unknown(cause);
  }

  /** Without `last`, the path is on the way to another, and is asked for only once in the whole plan. */
  private async at(path: string, given: string, last?: StatOptions): Promise<Place> {
    const folder = path === '/' ? undefined : await this.at(posix.dirname(path), given);
    if (folder) requireSearchable(folder, given);
    return this.placeOf(path, folder, last?.checksum, async () => {
      if (folder && !this.showsHost(folder)) return undefined;
      // Links in /proc, such as `self`, lead elsewhere for each process, so they are left to the host.
      const follow = path.startsWith('/proc/');
      if (last) return this.real.stat(path, { ...last, follow });
      const key = `${this.identity.uid} ${path}`;
      const asked = remembered(this.folders, key, () => this.real.stat(path, { follow }));
      // The failure may be the asking task's own, as when its time is up.
      asked.catch(() => this.folders.delete(key));
      return asked;
    });
  }

  private async placeOf(
    path: string,
    folder: Place | undefined,
    checksum: ChecksumAlgorithm | undefined,
    askHost: () => Promise<FileInfo | undefined> | FileInfo | undefined,
  ): Promise<Place> {
    const { overlay } = this;
    const cause = overlay.unknowns.get(path);
    if (cause) this.onUnknown(cause);
    const planned = overlay.paths.get(path);
    const own = planned ? undefined : await askHost();
    // The host's file may have been changed under another of its names.
    const inode = planned ? overlay.inodeOf(planned) : own && overlay.inodes.get(keyOf(own));
    return { path, folder, inode, info: inode ? await this.describe(path, inode, checksum) : own };
  }

  private async describe(path: string, inode: Inode, algorithm: ChecksumAlgorithm | undefined): Promise<FileInfo> {
    const { content, isTouched: _, ...info } = inode;
    const access = accessTo(inode, this.identity);
    const checksum =
      algorithm && content && access.readable ? await this.checksum(path, content, algorithm) : undefined;
    return { path, ...info, ...access, checksum };
  }

  private async checksum(path: string, content: Content, checksum: ChecksumAlgorithm): Promise<string | undefined> {
    const known = digestOf(content, checksum);
    if (known !== undefined) return known;
    if (content.hostPath === undefined) throw this.tooLarge(path);
    return (await this.real.stat(content.hostPath, { checksum }))?.checksum;
  }
}

function requireSearchable({ info }: Place, given: string): void {
  if (info === undefined) throw new HostError('ENOENT', given);
  if (info.type !== 'directory') throw new HostError(info.type === 'link' ? 'ELOOP' : 'ENOTDIR', given);
  if (!info.executable) throw new HostError('EACCES', given);
}

/** By the mode alone. A link's are those of what it leads to, which whoever asks for the link fills in. */
function accessTo(
  inode: Inode,
  { uid, gid, groups }: Identity,
): Pick<FileInfo, 'readable' | 'writable' | 'executable'> {
  const { mode, type } = inode;
  if (uid === 0) return { readable: true, writable: true, executable: type === 'directory' || (mode & 0o111) !== 0 };
  const bits = mode >> (inode.uid === uid ? 6 : [gid, ...groups].includes(inode.gid) ? 3 : 0);
  return { readable: (bits & 4) !== 0, writable: (bits & 2) !== 0, executable: (bits & 1) !== 0 };
}
