import type {
  DirectoryOptions,
  FileAttributes,
  FileContent,
  FileInfo,
  FileTimes,
  WriteOptions,
} from '../../connection/host.ts';
import { HostError, unlessRefused } from '../../connection/host-error.ts';
import { modeAfterChown } from '../../connection/paths.ts';
import { basename, dirname, joinPath } from '../../values/paths.ts';
import type { Account, Database } from './accounts.ts';
import type { Content, Contents } from './content.ts';
import { type Author, type Inode, keyOf } from './overlay.ts';
import { openFile, unlessAbsent } from './reading.ts';
import type { Place, Tree } from './tree.ts';

const [SETGID, STICKY] = [0o2000, 0o1000];

/** A host's file of up to this size is read when the plan replaces or copies it, for its diff. */
const LARGEST_READ = 1024 * 1024;

export interface WriterServices {
  readonly author: Author;
  readonly contents: Contents;
  findAccount(database: Database, key: string | number): Promise<Account | undefined>;
}

/** The changes of `Host`, made in the overlay. Each is refused where the kernel would refuse it. */
export class Writer {
  constructor(
    private readonly tree: Tree,
    private readonly services: WriterServices,
  ) {}

  async writeFile(path: string, given: FileContent, options: WriteOptions = {}): Promise<void> {
    const place = await this.tree.locate(path);
    const content = await this.contentOf(given);
    const { info } = place;
    const wanted = { ...options, mtime: options.modified };
    if (info?.type === 'directory') throw new HostError('EISDIR', path);
    if (options.unsafe && info?.writable && !this.mayReplace(place))
      return this.update(place, await this.withAttributes(withContent(inodeAt(place), content), wanted, path));
    const mode = options.inherit && info ? info.mode : 0o666 & ~this.tree.identity.umask;
    const inode = withContent(await this.newInode(place, 'file', mode, path), content);
    await this.replace(place, await this.withAttributes(inode, wanted, path));
  }

  async makeDirectory(path: string, { parents, mode, owners }: DirectoryOptions = {}): Promise<void> {
    if (parents && (await this.hasFolderOrMakesWay(path))) return;
    const place = await this.vacancy(path);
    const inherited = (place.folder?.info?.mode ?? 0) & SETGID;
    const usual = (0o777 & ~this.tree.identity.umask) | inherited;
    await this.replace(place, await this.newInode(place, 'directory', mode ?? usual, path));
    // It is there now, whether or not an earlier step has made it.
    this.tree.overlay.unknowns.delete(place.path);
    // It takes the place of a folder that the plan has removed, whose files must not show through.
    if (this.tree.showsHost(place)) for (const child of await this.tree.children(place)) await this.unlink(child);
    if (owners) await this.setAttributes(path, { owner: owners.owner, group: owners.group });
  }

  async remove(path: string, { recursive }: { recursive?: boolean } = {}): Promise<void> {
    const place = await this.tree.locate(path).catch(unlessAbsent);
    if (!place?.info) return;
    if (!this.mayReplace(place)) throw new HostError('EACCES', path);
    if (!recursive && place.info.type === 'directory' && (await this.tree.children(place)).length > 0)
      throw new HostError('ENOTEMPTY', path);
    if (await this.mayEmpty(place)) return this.unlink(place);
    // As `rm -r` does, it takes what it can.
    for (const child of await this.tree.children(place)) await unlessRefused(this.remove(child.path, { recursive }));
    throw new HostError('EACCES', path);
  }

  async rename(from: string, to: string): Promise<void> {
    const [source, target] = [await this.tree.locate(from), await this.tree.locate(to)];
    if (!source.info) throw new HostError('ENOENT', from);
    if (!this.mayReplace(source) || !this.mayReplace(target)) throw new HostError('EACCES', from);
    const isFolder = source.info.type === 'directory';
    if (target.info && isFolder !== (target.info.type === 'directory'))
      throw new HostError(isFolder ? 'ENOTDIR' : 'EISDIR', from);
    if (target.info && keyOf(target.info) === keyOf(source.info)) return;
    if (isFolder) return this.moveFolder(source, source.info, to);
    await this.addName(source, target);
    await this.unlink(await this.tree.locate(from));
  }

  async copyFile(from: string, to: string): Promise<void> {
    const { mode, uid, gid, atime, mtime } = (await openFile(this.tree, from)).info;
    const ownership = this.tree.identity.uid === 0 && { owner: uid, group: gid };
    const path = await this.tree.realPath(to);
    await this.writeFile(path, { hostPath: from }, { mode, ...ownership });
    await this.setAttributes(path, { atime, mtime });
  }

  async link(kind: 'symbolic' | 'hard', target: string, path: string): Promise<void> {
    const place = await this.vacancy(path);
    if (kind === 'symbolic') {
      const inode = await this.newInode(place, 'link', 0o777, path);
      return this.replace(place, { ...inode, linkTarget: target, size: Buffer.byteLength(target) });
    }
    const source = await this.tree.locate(target);
    if (!source.info) throw new HostError('ENOENT', path);
    if (source.info.type === 'directory') throw new HostError('EPERM', path);
    if (source.info.device !== place.folder?.info?.device) throw new HostError('EXDEV', path);
    if (!this.mayReplace(place)) throw new HostError('EACCES', path);
    await this.addName(source, place);
  }

  async setAttributes(path: string, wanted: FileAttributes & FileTimes & { follow?: boolean }): Promise<void> {
    const place = await this.tree.locate(path, { follow: wanted.follow ?? true });
    if (!place.info) throw new HostError('ENOENT', path);
    await this.update(place, await this.withAttributes(inodeAt(place), wanted, path));
  }

  async touch(path: string): Promise<void> {
    const place = await this.tree.locate(path, { follow: true });
    if (!place.info) return this.writeFile(place.path, '');
    if (!place.info.writable && place.info.uid !== this.tree.identity.uid) throw new HostError('EACCES', path);
    await this.update(place, { ...inodeAt(place), ...timesNow(), isTouched: true });
  }

  private async hasFolderOrMakesWay(path: string): Promise<boolean> {
    const found = await unlessRefused(this.tree.locate(path, { follow: true }));
    if (!found) await this.makeDirectory(dirname(path.replace(/\/+$/, '')) || '.', { parents: true });
    return found?.info?.type === 'directory';
  }

  private async vacancy(path: string): Promise<Place> {
    const place = await this.tree.locate(path.replace(/(?<=[^/])\/+$/, ''));
    if (place.info) throw new HostError('EEXIST', path);
    return place;
  }

  private async moveFolder(source: Place, { mode, uid, gid }: FileInfo, to: string): Promise<void> {
    await this.remove(to);
    await this.makeDirectory(to, { mode });
    if (this.tree.identity.uid === 0) await this.setAttributes(to, { owner: uid, group: gid });
    for (const { path } of await this.tree.children(source)) await this.rename(path, joinPath(to, basename(path)));
    await this.unlink(source);
  }

  private async mayEmpty(place: Place): Promise<boolean> {
    if (this.tree.identity.uid === 0 || place.info?.type !== 'directory') return true;
    for (const child of await this.tree.children(place))
      if (!this.mayReplace(child) || !(await this.mayEmpty(child))) return false;
    return true;
  }

  private mayReplace({ folder, info }: Place): boolean {
    const { uid } = this.tree.identity;
    if (!folder?.info?.writable) return false;
    return !info || !(folder.info.mode & STICKY) || [0, info.uid, folder.info.uid].includes(uid);
  }

  private async contentOf(given: FileContent): Promise<Content> {
    const { contents } = this.services;
    if (typeof given === 'string' || Buffer.isBuffer(given)) return contents.ofBytes(given);
    if ('open' in given) return contents.ofStream(given.open());
    const source = await openFile(this.tree, given.hostPath);
    const content = inodeAt(source).content ?? contents.ofBytes('');
    const isPrivate = content.hostPath !== undefined || this.tree.overlay.paths.get(source.path)?.author.isDiscreet;
    return isPrivate ? { ...(await this.fetched(content)), isPrivate } : content;
  }

  /** A host's content with its digest, and with its bytes if they are few. */
  private async fetched(content: Content): Promise<Content> {
    const { hostPath, size, digests } = content;
    if (hostPath === undefined || digests.sha1 !== undefined) return content;
    const { real } = this.tree;
    const bytes = size <= LARGEST_READ ? await unlessRefused(real.readFile(hostPath)) : undefined;
    if (bytes) return this.services.contents.ofBytes(bytes);
    const sha1 = (await real.stat(hostPath, { checksum: 'sha1' }))?.checksum;
    return sha1 === undefined ? content : { ...content, digests: { sha1 } };
  }

  private async newInode(place: Place, type: FileInfo['type'], mode: number, given: string): Promise<Inode> {
    const folder = place.folder?.info;
    if (!folder || !this.mayReplace(place)) throw new HostError('EACCES', given);
    const { identity, overlay } = this.tree;
    const isFolder = type === 'directory';
    return {
      ...{ type, mode, size: isFolder ? folder.blockSize : 0, links: isFolder ? 2 : 1, blocks: 0, deviceType: 0 },
      ...{ inode: overlay.nextInode(), device: folder.device, blockSize: folder.blockSize },
      ...(await this.ownership(identity.uid, folder.mode & SETGID ? folder.gid : identity.gid)),
      ...timesNow(),
    };
  }

  private async ownership(uid: number, gid: number): Promise<Pick<Inode, 'uid' | 'gid' | 'owner' | 'group'>> {
    const { findAccount } = this.services;
    const [owner, group] = await Promise.all([findAccount('passwd', uid), findAccount('group', gid)]);
    return { uid, gid, owner: owner?.name, group: group?.name };
  }

  private async idOf(database: Database, key: string | number | undefined, path: string): Promise<number | undefined> {
    if (key === undefined || /^\d+$/.test(String(key))) return key === undefined ? undefined : Number(key);
    const account = await this.services.findAccount(database, key);
    if (!account) throw new HostError('EIO', path, `invalid ${database === 'passwd' ? 'user' : 'group'}: '${key}'`);
    return account.id;
  }

  /** The owner and group first, then the mode, then the times. */
  private async withAttributes(old: Inode, wanted: FileAttributes & FileTimes, path: string): Promise<Inode> {
    const { identity } = this.tree;
    const [uid, gid] = [await this.idOf('passwd', wanted.owner, path), await this.idOf('group', wanted.group, path)];
    const isOwn = old.uid === identity.uid && (uid ?? old.uid) === old.uid;
    const isMember = [old.gid, identity.gid, ...identity.groups].includes(gid ?? old.gid);
    if (identity.uid !== 0 && !(isOwn && isMember)) throw new HostError('EPERM', path);
    const inode =
      (uid ?? gid) === undefined
        ? old
        : { ...old, ...(await this.ownership(uid ?? old.uid, gid ?? old.gid)), mode: modeAfterChown(old) };
    const { mode = inode.mode, atime = old.atime, mtime = old.mtime } = wanted;
    const isTouched = old.isTouched || atime !== old.atime || mtime !== old.mtime;
    return { ...inode, mode: old.type === 'link' ? old.mode : mode, atime, mtime, isTouched };
  }

  private async addName(source: Place, place: Place): Promise<void> {
    const inode = inodeAt(source);
    const content = inode.content && { ...(await this.fetched(inode.content)), isPrivate: true };
    await this.replace(place, { ...inode, content, links: inode.links + 1 });
  }

  private async replace(place: Place, inode: Inode): Promise<void> {
    this.releaseName(place);
    await this.update(place, inode);
  }

  private async unlink(place: Place): Promise<void> {
    const { paths, inodes, unknowns } = this.tree.overlay;
    for (const path of this.tree.overlay.below(place.path)) {
      const key = paths.get(path)?.inode;
      if (key !== undefined && (inodes.get(key)?.links ?? 0) <= 1) inodes.delete(key);
      paths.delete(path);
      unknowns.delete(path);
    }
    this.releaseName(place);
    await this.update(place, undefined);
  }

  /** The file's other names see one link fewer. */
  private releaseName(place: Place): void {
    if (!place.info) return;
    const { inodes } = this.tree.overlay;
    const inode = inodeAt(place);
    if (inode.type !== 'directory' && inode.links > 1) inodes.set(keyOf(inode), { ...inode, links: inode.links - 1 });
    else inodes.delete(keyOf(inode));
  }

  private async update(place: Place, inode: Inode | undefined): Promise<void> {
    const { paths, inodes } = this.tree.overlay;
    const earlier = paths.get(place.path);
    let original = earlier ? earlier.original : await this.originalAt(place);
    if (original?.content && inode?.content && inode.content.hostPath !== place.path)
      original = { ...original, content: await this.fetched(original.content) };
    const { author } = this.services;
    if (inode) inodes.set(keyOf(inode), inode);
    if (!inode && !original) paths.delete(place.path);
    else {
      const isDiscreet = author.isDiscreet || earlier?.author.isDiscreet === true;
      paths.set(place.path, { original, inode: inode && keyOf(inode), author: { ...author, isDiscreet } });
    }
  }

  /** Of a path that the plan has not changed yet, though it may have changed the file under another name. */
  private async originalAt(place: Place): Promise<Inode | undefined> {
    const info = place.inode ? await this.tree.real.stat(place.path) : place.info;
    return info && inodeAt({ ...place, info, inode: undefined });
  }
}

/** The overlay's inode, or one that stands for the host's. */
function inodeAt({ path, info, inode }: Place): Inode {
  if (inode) return inode;
  if (!info) throw new HostError('ENOENT', path);
  const { path: _path, readable: _r, writable: _w, executable: _x, checksum: _checksum, ...own } = info;
  return { ...own, content: info.type === 'file' ? { size: info.size, digests: {}, hostPath: path } : undefined };
}

function withContent(inode: Inode, content: Content): Inode {
  return { ...inode, content, size: content.size, ...timesNow() };
}

function timesNow(): Pick<Inode, 'atime' | 'mtime' | 'ctime'> {
  const now = Date.now() / 1000;
  return { atime: now, mtime: now, ctime: now };
}
