import { constants, createReadStream, createWriteStream, readFileSync } from 'node:fs';
import * as fs from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { type Duplex, Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { ignore } from '../../concurrency/promises.ts';
import { Semaphore } from '../../concurrency/semaphore.ts';
import { glob } from '../../values/glob.ts';
import { decodeText, encodeText } from '../../values/text.ts';
import type * as contract from '../host.ts';
import { allowsWritingInPlace, fromSystemError, HostError, isAbsence, unlessRefused } from '../host-error.ts';
import { OUTPUT_LIMIT, outputLimitError } from '../output.ts';
import { expandPath, partialName, SBIN_FOLDERS, temporaryName } from '../paths.ts';
import type { Environment } from './child.ts';
import { type Attributes, FileChanges } from './file-changes.ts';
import { describer, isSmall, type Locate, locator, mayAccess, realPath, userName } from './files.ts';
import { runLocally } from './run.ts';
import { connectLocally } from './socket.ts';
import { inPieces, walk } from './trees.ts';

export interface LocalHostOptions {
  /** The whole environment of its commands. */
  readonly environment: Environment;
  /** The same without the task's own. */
  readonly loginEnvironment?: Environment | undefined;
  /** Where commands and relative paths start. */
  readonly directory: string;
  readonly signal?: AbortSignal | undefined;
  readonly takeTurn?: (() => Promise<void>) | undefined;
  /** Called after each command that may have changed something. */
  readonly onChange?: (() => void) | undefined;
}

/** The controller as a host. Calls are served in order, so give each task one of its own, and `tidy` it afterwards. */
export function createLocalHost(options: LocalHostOptions): LocalHost {
  return new LocalHost(options);
}

/** The machine that Understudy runs on, reached with node:fs and no shell. */
export class LocalHost implements contract.Host {
  readonly #order = new Semaphore(1);
  readonly #locate: Locate;
  readonly #changes: FileChanges;
  #scratch: Promise<string> | undefined;

  constructor(private readonly options: LocalHostOptions) {
    this.#locate = locator(options.directory);
    this.#changes = new FileChanges(options.signal);
  }

  run(argv: readonly string[], options: contract.RunOptions = {}): Promise<contract.CommandResult> {
    return this.#serve(options.cwd ?? this.options.directory, async (cwd) => {
      // spawn blames the program for a folder that is missing.
      await fs.access(Buffer.concat([cwd, Buffer.from('/.')]), constants.X_OK);
      const environment = { ...this.options.environment, ...options.environment };
      const running = runLocally(argv, { ...options, cwd: decodeText(cwd), environment, signal: this.options.signal });
      return options.readOnly ? running : running.finally(this.options.onChange);
    });
  }

  which(program: string): Promise<string | undefined> {
    const folders = [...(this.options.environment.PATH ?? '').split(':').filter(Boolean), ...SBIN_FOLDERS];
    return this.#serve(program, async () => {
      for (const path of program.includes('/') ? [program] : folders.map((folder) => `${folder}/${program}`)) {
        const file = this.#locate(path);
        if (mayAccess(file, constants.X_OK) && (await fs.stat(file)).isFile()) return path;
      }
      return undefined;
    });
  }

  async identity(): Promise<contract.Identity> {
    const uid = process.getuid?.() ?? 0;
    const variables = Object.entries(this.options.environment);
    return {
      uid,
      gid: process.getgid?.() ?? 0,
      groups: process.getgroups?.() ?? [],
      user: userName(uid) ?? String(uid),
      umask: process.umask(),
      cwd: this.options.directory,
      loginEnvironment: this.options.loginEnvironment,
      environment: Object.fromEntries(
        variables.flatMap(([name, value]) => (value === undefined ? [] : [[name, value]])),
      ),
    };
  }

  expandPath(path: string): Promise<string> {
    return expandPath(this, path);
  }

  stat(path: string, options: contract.StatOptions = {}): Promise<contract.FileInfo | undefined> {
    return this.#serve(path, () => describer(this.#locate, 'one')(path, options)).catch(unlessAbsent);
  }

  statAll(paths: readonly string[], options: contract.StatOptions = {}): Promise<(contract.FileInfo | undefined)[]> {
    const describe = describer(this.#locate, 'many');
    return this.#serve('', () => inPieces(paths, (path) => unlessRefused(describe(path, options))));
  }

  list(path: string, options: contract.ListOptions = {}): Promise<contract.FileInfo[]> {
    return this.#serve(path, () => walk(this.#locate, path, options));
  }

  glob(pattern: string): Promise<string[]> {
    return this.#serve(pattern, async () => glob(pattern, decodeText(this.#locate('.'))));
  }

  realPath(path: string): Promise<string> {
    return this.#serve(path || '.', (file) => realPath(decodeText(file)));
  }

  readFile(path: string): Promise<Buffer | undefined> {
    return this.#serve(path, async (file) => {
      const { size } = await fs.stat(file);
      if (size > OUTPUT_LIMIT) throw outputLimitError();
      return isSmall(size) ? readFileSync(file) : fs.readFile(file);
    }).catch(unlessAbsent);
  }

  readStream(path: string): Readable {
    const file = this.#locate(path);
    async function* chunks(): AsyncIterable<Buffer> {
      try {
        yield* createReadStream(file, { highWaterMark: 256 * 1024 });
      } catch (error) {
        throw fromSystemError(error, path);
      }
    }
    return Readable.from(chunks(), { objectMode: false });
  }

  writeFile(path: string, content: contract.FileContent, options: contract.WriteOptions = {}): Promise<void> {
    return this.#serve(path, async (file) => {
      const partial = this.#locate(partialName(path));
      try {
        await this.#fill(partial, content, 'wx', options);
        if (options.inherit && process.platform === 'linux') await this.#changes.inherit(file, partial, options.mode);
        await fs.rename(partial, file);
      } catch (error) {
        await fs.unlink(partial).catch(ignore);
        if (!options.unsafe || !allowsWritingInPlace(fromSystemError(error, path))) throw error;
        await this.#fill(file, content, 'w', options);
      }
    });
  }

  makeDirectory(path: string, { parents, mode, owners }: contract.DirectoryOptions = {}): Promise<void> {
    return this.#serve(path, async (file) => {
      const first = await fs.mkdir(file, { recursive: parents ?? false });
      if (parents && first === undefined) return;
      if (mode !== undefined) await fs.chmod(file, mode);
      if (owners) await this.#changes.apply(file, { owner: owners.owner, group: owners.group });
    });
  }

  makeTemporary(kind: 'file' | 'directory', options: contract.TemporaryOptions = {}): Promise<string> {
    const folder = options.directory ?? this.options.environment.TMPDIR ?? tmpdir();
    const path = resolve(this.options.directory, folder, temporaryName(options));
    return this.#serve(path, async (file) => {
      await (kind === 'file' ? fs.writeFile(file, '', { flag: 'wx', mode: 0o600 }) : fs.mkdir(file, 0o700));
      return path;
    });
  }

  scratch(): Promise<string> {
    this.#scratch ??= this.makeTemporary('directory');
    return this.#scratch;
  }

  /** Removes the scratch folder, if there is one. Never rejects. */
  async tidy(): Promise<void> {
    await this.#scratch?.then((folder) => fs.rm(folder, { recursive: true, force: true })).catch(ignore);
    this.#scratch = undefined;
  }

  remove(path: string, { recursive }: { recursive?: boolean } = {}): Promise<void> {
    return this.#serve(path, async (file) => {
      if (!(await fs.lstat(file)).isDirectory()) await fs.unlink(file);
      else await (recursive ? fs.rm(file, { recursive }) : fs.rmdir(file));
    }).catch(unlessAbsent);
  }

  rename(from: string, to: string): Promise<void> {
    return this.#serve(from, (file) => fs.rename(file, this.#locate(to)));
  }

  copyFile(from: string, to: string): Promise<void> {
    return this.#serve(from, async (file) => {
      const [stats, copy] = [await fs.stat(file), this.#locate(to)];
      if (stats.isDirectory()) throw new HostError('EISDIR', from);
      await fs.copyFile(file, copy);
      await fs.chown(copy, stats.uid, stats.gid).catch(ignore);
      await this.#changes.apply(copy, {
        mode: stats.mode & 0o7777,
        atime: stats.atimeMs / 1000,
        mtime: stats.mtimeMs / 1000,
      });
    });
  }

  copyTree(from: string, to: string, { follow = false } = {}): Promise<void> {
    return this.#serve(to, (file) => this.#changes.copyTree(this.#locate(from), file, follow));
  }

  link(kind: 'symbolic' | 'hard', target: string, path: string): Promise<void> {
    return this.#serve(path, (file) =>
      kind === 'hard' ? fs.link(this.#locate(target), file) : fs.symlink(encodeText(target), file),
    );
  }

  setAttributes(path: string, attributes: Attributes): Promise<void> {
    return this.#serve(path, (file) => this.#changes.apply(file, attributes));
  }

  async setAttributesOfAll(paths: readonly string[], attributes: contract.FileAttributes): Promise<void> {
    const unfollowed = { ...attributes, follow: false };
    await this.#serve('', () => inPieces(paths, (path) => this.#changes.apply(this.#locate(path), unfollowed)));
  }

  touch(path: string): Promise<void> {
    return this.#serve(path, async (file) => {
      const now = new Date();
      await (mayAccess(file, constants.F_OK) ? fs.utimes(file, now, now) : fs.appendFile(file, ''));
    });
  }

  async takeTurn(): Promise<void> {
    await this.options.takeTurn?.();
  }

  connect(address: string, port: number, { timeoutMs }: { timeoutMs?: number } = {}): Promise<Duplex> {
    return connectLocally(address, port, timeoutMs, this.options.signal);
  }

  #serve<T>(path: string, work: (file: Buffer) => Promise<T>): Promise<T> {
    return this.#order.use(async () => {
      this.options.signal?.throwIfAborted();
      return work(this.#locate(path)).catch((error: unknown) => {
        throw fromSystemError(error, path);
      });
    });
  }

  async #fill(
    file: Buffer,
    content: contract.FileContent,
    flags: string,
    options: contract.WriteOptions,
  ): Promise<void> {
    const mode = options.mode === undefined ? 0o666 : 0o600;
    if (typeof content === 'string' || Buffer.isBuffer(content)) {
      await fs.writeFile(file, typeof content === 'string' ? encodeText(content) : content, { flag: flags, mode });
    } else {
      const handle = await fs.open(file, flags, mode);
      const source = 'hostPath' in content ? this.readStream(content.hostPath) : content.open();
      await pipeline(source, createWriteStream('', { fd: handle }), { signal: this.options.signal });
    }
    await this.#changes.apply(file, { ...options, mtime: options.modified });
  }
}

function unlessAbsent(error: unknown): undefined {
  if (isAbsence(error)) return undefined;
  throw error;
}
