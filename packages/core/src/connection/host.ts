import type { Duplex, Readable } from 'node:stream';

/**
 * A machine as a module sees it: as the task's user, with the task's environment.
 *
 * Calls are served in order, and calls made without waiting share one round trip, so ask
 * independent questions with `Promise.all`. Paths and arguments are data, never shell text.
 * A file operation that the host refuses throws a `HostError`.
 */
export interface Host extends Partial<BulkFiles> {
  /** Runs a program, found on PATH. Any exit code resolves; a program that cannot start throws a `HostError`. */
  run(argv: readonly string[], options?: RunOptions): Promise<CommandResult>;
  /** The path of a program on PATH or in the sbin folders. */
  which(program: string): Promise<string | undefined>;
  /** The task's user and environment. Known from connecting, so it costs no round trip. */
  identity(): Promise<Identity>;
  /** Expands `~`, `~user` and `$NAME` as Python does. */
  expandPath(path: string): Promise<string>;

  /** Undefined when nothing is there. */
  stat(path: string, options?: StatOptions): Promise<FileInfo | undefined>;
  /** What is in a folder, in the order that the file system gives, each folder before its contents. */
  list(path: string, options?: ListOptions): Promise<FileInfo[]>;
  /** The paths that match a shell pattern of `*`, `?` and `[...]`. */
  glob(pattern: string): Promise<string[]>;
  /** The path with every link resolved. Its end need not exist. */
  realPath(path: string): Promise<string>;
  /** Follows links. Undefined when nothing is there. */
  readFile(path: string): Promise<Buffer | undefined>;
  /** For files of any size. */
  readStream(path: string): Readable;

  /** Puts a whole new file in place by renaming, so that readers see the old one or the new one. */
  writeFile(path: string, content: FileContent, options?: WriteOptions): Promise<void>;
  makeDirectory(path: string, options?: DirectoryOptions): Promise<void>;
  /** Creates a private file or folder, by default in the host's temporary folder. The caller removes it. */
  makeTemporary(kind: 'file' | 'directory', options?: TemporaryOptions): Promise<string>;
  /** A private folder that is removed when the task ends. */
  scratch(): Promise<string>;
  /** Removes a file, a link or an empty folder; with `recursive`, any folder. Nothing there is no error. */
  remove(path: string, options?: RemoveOptions): Promise<void>;
  rename(from: string, to: string): Promise<void>;
  /** Copies one file with its mode, times and, where allowed, its owner. */
  copyFile(from: string, to: string): Promise<void>;
  link(kind: 'symbolic' | 'hard', target: string, path: string): Promise<void>;
  /** Sets the owner and group first, then the mode, then the times. Follows a link unless `follow` is false. */
  setAttributes(path: string, attributes: FileAttributes & FileTimes & { readonly follow?: boolean }): Promise<void>;
  /** Creates the file if it is missing, and sets its times to now. */
  touch(path: string): Promise<void>;

  /**
   * Waits until no other task is editing files on this machine, and keeps them waiting until this task ends.
   * Call it before reading a file in order to rewrite it: several hosts may delegate the same edit to one.
   */
  takeTurn(): Promise<void>;

  /** A TCP stream that starts on the host. */
  connect(address: string, port: number, options?: { readonly timeoutMs?: number }): Promise<Duplex>;
}

/**
 * Work on many files at once. Only a host on which that is much cheaper than a call for each has these. A `HostError` from one of
 * them names no file, and some of the work may be done: go on file by file, which finds the cause or succeeds.
 */
export interface BulkFiles {
  /** In the order given. Undefined for what is missing or out of reach. */
  statAll(paths: readonly string[], options?: Omit<StatOptions, 'rough'>): Promise<(FileInfo | undefined)[]>;
  /** The contents of up to 200 regular files, which together must fit in memory. */
  readFiles(paths: readonly string[]): Promise<Buffer[]>;
  /** Puts up to 200 files into a folder where none of them is yet, each whole or not at all. */
  createFiles(folder: string, files: readonly NewFile[], owners?: FileOwners): Promise<void>;
  /** Follows no link. With a mode, none of the paths may be one. */
  setAttributesOfAll(paths: readonly string[], attributes: FileAttributes): Promise<void>;
  /**
   * Makes a new folder like another, whole or not at all, with the modes, times and extended attributes of all that it holds.
   * The copies are the task's user's. With `follow`, what links lead to is copied in their place. Special files are refused.
   */
  copyTree(from: string, to: string, options?: { readonly follow?: boolean }): Promise<void>;
}

export interface ChangeOptions {
  /**
   * If this change succeeds, the module makes no other. In a loop of a module with `overlaps`, the next item's change can
   * then be sent behind it, without waiting for its answer.
   */
  readonly isLast?: boolean | undefined;
}

export interface DirectoryOptions extends ChangeOptions {
  readonly parents?: boolean;
  readonly mode?: number;
  /**
   * Lets the host make missing folders above it with the same mode, where that saves round trips. If it does not, the call
   * fails with ENOENT as usual.
   */
  readonly mayMakeParents?: boolean | undefined;
  /** Of the folder itself. If they cannot be given the call fails, and the folder stays. */
  readonly owners?: FileOwners | undefined;
}

export interface RemoveOptions extends ChangeOptions {
  readonly recursive?: boolean;
}

export interface RunOptions extends ChangeOptions {
  readonly cwd?: string | undefined;
  /** Added to the task's environment. */
  readonly environment?: Readonly<Record<string, string>> | undefined;
  readonly stdin?: string | Buffer | undefined;
  readonly umask?: number | undefined;
  /**
   * The program is the user's own, so it may do anything: die of a signal, leave children that hold
   * its output, reopen /dev/stdout, change sudoers. Guarding against that costs the host a few more
   * processes, which a module's calls to well-known tools can do without.
   */
  readonly isolated?: boolean | undefined;
  /** @deprecated Use `isolated`. */
  readonly untamed?: boolean | undefined;
  /** The program only reads, and changes nothing on the host. */
  readonly readOnly?: boolean | undefined;
  /** Called when the program's turn has come, if it had to wait behind an earlier item of a loop. */
  readonly onStart?: (() => void) | undefined;
  /** Called with output as it arrives. */
  readonly onOutput?: ((chunk: Buffer, stream: 'stdout' | 'stderr') => void) | undefined;
}

export function isIsolated(options: Pick<RunOptions, 'isolated' | 'untamed'>): boolean {
  return options.isolated ?? options.untamed ?? false;
}

export interface CommandResult {
  /** The exit code; for an isolated program that a signal ended, minus the signal's number. */
  readonly rc: number;
  /** Invalid bytes are kept as lone surrogates; `encodeText` gives them back. */
  readonly stdout: string;
  readonly stderr: string;
}

export interface Identity {
  readonly uid: number;
  readonly gid: number;
  readonly groups: readonly number[];
  readonly user: string;
  readonly umask: number;
  readonly cwd: string;
  readonly environment: Readonly<Record<string, string>>;
  /** The same without the task's own `environment`. */
  readonly loginEnvironment?: Readonly<Record<string, string | undefined>> | undefined;
}

export type FileType = 'file' | 'directory' | 'link' | 'block' | 'character' | 'fifo' | 'socket';
export type ChecksumAlgorithm = 'md5' | 'sha1' | 'sha224' | 'sha256' | 'sha384' | 'sha512';

export interface StatOptions {
  readonly follow?: boolean | undefined;
  /** Also digest the content, if it is a readable regular file. */
  readonly checksum?: ChecksumAlgorithm | undefined;
  /**
   * The caller uses neither the inode, the blocks, the times, nor a folder's size and links, which may then be wrong or NaN. In
   * a loop, the description and the content of a file that the item before has written are then known without asking, and new
   * folders share one description of their parent.
   */
  readonly rough?: boolean | undefined;
}

export interface ListOptions extends Omit<StatOptions, 'rough'> {
  /** How many levels to go down; 1 by default. */
  readonly depth?: number | undefined;
}

export interface FileInfo {
  readonly path: string;
  readonly type: FileType;
  /** The permission bits, with setuid, setgid and sticky. */
  readonly mode: number;
  readonly uid: number;
  readonly gid: number;
  /** Undefined for an id without a name. */
  readonly owner: string | undefined;
  readonly group: string | undefined;
  readonly size: number;
  readonly inode: number;
  readonly device: number;
  readonly links: number;
  readonly blocks: number;
  readonly blockSize: number;
  readonly deviceType: number;
  /** Seconds since the epoch, with a fraction where the host gives one. */
  readonly atime: number;
  readonly mtime: number;
  readonly ctime: number;
  /** What the task's user may do with it. */
  readonly readable: boolean;
  readonly writable: boolean;
  readonly executable: boolean;
  readonly linkTarget?: string | undefined;
  readonly checksum?: string | undefined;
}

/** Text or bytes, a stream from the controller, or a file that is on the host already. */
export type FileContent =
  | string
  | Buffer
  | { readonly open: () => Readable; readonly size?: number | undefined }
  | { readonly hostPath: string };

export interface FileAttributes {
  readonly mode?: number | undefined;
  /** A name or an id. */
  readonly owner?: string | number | undefined;
  readonly group?: string | number | undefined;
}

export type FileOwners = Pick<FileAttributes, 'owner' | 'group'>;

export interface NewFile {
  /** Without a slash. */
  readonly name: string;
  /** A few bytes, or a folder of the host that has a file of this name. */
  readonly content: Buffer | { readonly hostFolder: string };
  /** Without it, the umask decides. A copy of a file of the host must have one. */
  readonly mode?: number | undefined;
}

export interface FileTimes {
  readonly atime?: number | undefined;
  readonly mtime?: number | undefined;
}

/** The attributes are set before the file is in place. Without a mode, the umask decides. */
export interface WriteOptions extends FileAttributes, ChangeOptions {
  /** Its time of modification, in seconds since the epoch. */
  readonly modified?: number | undefined;
  /** Where renaming cannot work, as on a bind-mounted file, write in place. */
  readonly unsafe?: boolean | undefined;
  /** Take over the ACL and extended attributes of the file that is replaced, where the host has GNU cp. */
  readonly inherit?: boolean | undefined;
  /** That file, as just seen. It spares the host the work of setting what stays the same. */
  readonly replaces?: Pick<FileInfo, 'gid' | 'mode'> | undefined;
}

export interface TemporaryOptions {
  readonly directory?: string | undefined;
  readonly prefix?: string | undefined;
  readonly suffix?: string | undefined;
}
