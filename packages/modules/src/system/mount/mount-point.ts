import { dirname, type FileInfo, type Host, ModuleFailure, unlessRefused } from '@understudy/core';
import { failWith, linesOf, readText, runTool, wordsOf } from '../../shared/commands.ts';
import { statThrough } from '../../shared/files/attributes.ts';
import { unescapeField } from '../../shared/mount-table.ts';
import { withoutEndSlash } from '../../shared/paths.ts';

/** A folder, and what is mounted on it. */
export class MountPoint {
  private constructor(
    private readonly host: Host,
    readonly path: string,
    /** The source of the topmost mount, if there is one. */
    private readonly source: string | undefined,
    /** Whether the kernel's table spells the path as the task does. */
    private readonly isListed: boolean,
  ) {}

  /** Asks only the kernel's table: a stat of the folder itself would hang on a dead server. */
  static async inspect(host: Host, path: string): Promise<MountPoint> {
    const table = linesOf((await readText(host, '/proc/mounts')) ?? '').map((line) => wordsOf(line).map(unescapeField));
    const sourceAt = (point: string | undefined): string | undefined => table.findLast((row) => row[1] === point)?.[0];
    const source = sourceAt(withoutEndSlash(path)) ?? sourceAt(await unlessRefused(host.realPath(path)));
    return new MountPoint(host, path, source, sourceAt(path) !== undefined && !/\s/.test(path));
  }

  get isMounted(): boolean {
    return this.source !== undefined;
  }

  /** Whether it is this device that is mounted, or this folder that is bound. */
  async shows(src: string): Promise<boolean> {
    if (this.source === src) return true;
    const { host } = this;
    const [origin, own, real] = await Promise.all([
      statThrough(host, src),
      statThrough(host, this.path),
      host.realPath(src),
    ]);
    const identify = (info: FileInfo | undefined): string => `${info?.device} ${info?.inode}`;
    return this.source === real || (origin !== undefined && identify(origin) === identify(own));
  }

  /**
   * The stricter test by which Ansible lets a mount be changed: both are spelled as in the kernel's table, or the
   * folder is bound within one file system.
   */
  async isListedWith(src: string): Promise<boolean> {
    if (!this.isListed) return false;
    return this.source === src || (!(await this.isOwnFileSystem()) && (await this.shows(src)));
  }

  async isOwnFileSystem(): Promise<boolean> {
    const [own, above] = await Promise.all([this.path, `${this.path}/..`].map((path) => statThrough(this.host, path)));
    return own?.device !== above?.device;
  }

  /** Creates the folder, and gives the folders that it had to make, the deepest first. */
  async create(): Promise<string[]> {
    const missing: string[] = [];
    for (let path = withoutEndSlash(this.path); path !== '' && !(await this.host.stat(path)); path = dirname(path))
      missing.push(path);
    if (missing.length > 0)
      await this.host
        .makeDirectory(this.path, { parents: true })
        .catch(failWith(({ message }) => `Error making dir ${this.path}: ${message}`));
    return missing;
  }

  /** Runs `mount` or `umount` on it, and gives the complaint if that fails. Either may leave a daemon, as FUSE does. */
  async attempt(...argv: string[]): Promise<string | undefined> {
    const { rc, stdout, stderr } = await runTool(this.host, [...argv, this.path], { isolated: true });
    return rc === 0 ? undefined : stdout + stderr;
  }

  async unmount(): Promise<void> {
    const complaint = await this.attempt('umount');
    if (complaint !== undefined) throw new ModuleFailure(`Error unmounting ${this.path}: ${complaint}`);
  }

  /** Only an empty folder is removed. */
  async remove(): Promise<void> {
    const refuse = (reason: string): string => `Error rmdir ${this.path}: ${reason}`;
    const info = await this.host.stat(this.path);
    if (info === undefined) return;
    if (info.type !== 'directory') throw new ModuleFailure(refuse(`[Errno 20] Not a directory: '${this.path}'`));
    await this.host.remove(this.path).catch(failWith(({ message }) => refuse(message)));
  }
}
