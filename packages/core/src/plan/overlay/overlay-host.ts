import { type Duplex, Readable } from 'node:stream';
import { ignore } from '../../concurrency/promises.ts';
import type * as contract from '../../connection/host.ts';
import { expandPath, homeOf } from '../../connection/paths.ts';
import type { Cause } from '../../errors/unknown.ts';
import { joinPath } from '../../values/paths.ts';
import { findAccount } from './accounts.ts';
import type { Contents } from './content.ts';
import type { Author, Overlay } from './overlay.ts';
import * as reading from './reading.ts';
import { type KnownFolders, Tree } from './tree.ts';
import { Writer } from './writer.ts';

export interface OverlayHostOptions {
  readonly real: contract.Host;
  readonly overlay: Overlay;
  readonly folders: KnownFolders;
  readonly contents: Contents;
  readonly author: Author;
  /** A module's dry runs reach the host, and need a scratch folder that is really there. */
  readonly isDryRun: boolean;
  /** Whether the plan has changed an account, so that the host's names for ids may be out of date. */
  hasPlannedAccounts(): boolean;
  onUnknown(cause: Cause): void;
  /** Decides what becomes of a command. It gets a host whose calls do not wait for the command itself. */
  run(argv: readonly string[], options: contract.RunOptions, host: OverlayHost): Promise<contract.CommandResult>;
  connect: contract.Host['connect'];
}

type Attributes = Parameters<contract.Host['setAttributes']>[1];

/** A host as it would be after the plan's earlier steps. It reads through to the real one, and writes to the overlay. */
export class OverlayHost implements contract.Host {
  #tree: Promise<Tree> | undefined;
  #scratch: Promise<string> | undefined;
  #realScratch: string | undefined;
  /** Settle when the calls so far have, and when the last that may change something has. */
  #all: Promise<unknown> = Promise.resolve();
  #changes: Promise<unknown> = Promise.resolve();

  constructor(private readonly options: OverlayHostOptions) {}

  run(argv: readonly string[], options: contract.RunOptions = {}): Promise<contract.CommandResult> {
    const run = (): Promise<contract.CommandResult> => this.options.run(argv, options, this.#inner());
    return options.readOnly ? this.#afterChanges(run) : this.#afterAll(run);
  }

  async which(program: string): Promise<string | undefined> {
    const found = await this.options.real.which(program);
    if (found !== undefined || this.options.overlay.isEmpty) return found;
    const folders = program.includes('/') ? [''] : ((await this.identity()).environment.PATH ?? '').split(':');
    const paths = folders.map((folder) => joinPath(folder, program));
    const infos = await Promise.all(paths.map((path) => this.stat(path, { follow: true })));
    return infos.find((info) => info?.type === 'file' && info.executable)?.path;
  }

  identity(): Promise<contract.Identity> {
    return this.options.real.identity();
  }

  expandPath(path: string): Promise<string> {
    const planned = async (_: unknown, user: string) => (await findAccount(this, 'passwd', user))?.home;
    return expandPath(this, path, this.options.hasPlannedAccounts() ? planned : homeOf);
  }

  async stat(path: string, options?: contract.StatOptions): Promise<contract.FileInfo | undefined> {
    const info = await this.#read(
      (tree) => reading.stat(tree, path, options),
      (real) => real.stat(path, options),
    );
    return info && this.#withPlannedNames(info);
  }

  async list(path: string, options?: contract.ListOptions): Promise<contract.FileInfo[]> {
    const infos = await this.#read(
      (tree) => reading.list(tree, path, options),
      (real) => real.list(path, options),
    );
    return Promise.all(infos.map((info) => this.#withPlannedNames(info)));
  }

  glob(pattern: string): Promise<string[]> {
    return this.#read(
      (tree) => reading.glob(tree, pattern),
      (real) => real.glob(pattern),
    );
  }

  realPath(path: string): Promise<string> {
    return this.#read(
      (tree) => tree.realPath(path),
      (real) => real.realPath(path),
    );
  }

  readFile(path: string): Promise<Buffer | undefined> {
    return this.#read(
      (tree) => reading.readFile(tree, path),
      (real) => real.readFile(path),
    );
  }

  readStream(path: string): Readable {
    const opening = this.#read(
      (tree) => reading.readStream(tree, path),
      async (real) => real.readStream(path),
    );
    opening.catch(ignore);
    async function* chunks(): AsyncIterable<Buffer> {
      yield* await opening;
    }
    return Readable.from(chunks(), { objectMode: false });
  }

  writeFile(path: string, content: contract.FileContent, options?: contract.WriteOptions): Promise<void> {
    return this.#change(path, (files) => files.writeFile(path, content, options));
  }

  makeDirectory(path: string, options?: contract.DirectoryOptions): Promise<void> {
    return this.#change(path, (files) => files.makeDirectory(path, options));
  }

  /** Its name has a count in the place of chance, so that planning again gives the same plan. */
  async makeTemporary(kind: 'file' | 'directory', options: contract.TemporaryOptions = {}): Promise<string> {
    const { real, isDryRun } = this.options;
    if (isDryRun) return real.makeTemporary(kind, { ...options, directory: await this.scratch() });
    const { environment, cwd } = await this.identity();
    const { directory = environment.TMPDIR ?? '/tmp', prefix = 'understudy-', suffix = '' } = options;
    for (let count = 1; ; count++) {
      const path = joinPath(cwd, directory, `${prefix}${String(count).padStart(8, 'X')}${suffix}`);
      if (this.options.overlay.unknowns.has(path) || (await this.stat(path))) continue;
      await (kind === 'file' ? this.writeFile(path, '', { mode: 0o600 }) : this.makeDirectory(path, { mode: 0o700 }));
      return path;
    }
  }

  scratch(): Promise<string> {
    const { real, isDryRun } = this.options;
    this.#scratch ??= isDryRun
      ? real.scratch().then((path) => (this.#realScratch = path))
      : this.makeTemporary('directory');
    return this.#scratch;
  }

  /** Removes the scratch folder, if it is the overlay's, and gives the digests of the files that it held. */
  async tidy(): Promise<string[]> {
    const folder = this.options.isDryRun ? undefined : await this.#scratch?.catch(ignore);
    if (folder === undefined) return [];
    const files = await this.list(folder, { checksum: 'sha1' });
    await this.remove(folder, { recursive: true });
    return files.flatMap(({ checksum }) => checksum ?? []);
  }

  remove(path: string, options?: { recursive?: boolean }): Promise<void> {
    return this.#change(path, (files) => files.remove(path, options));
  }

  rename(from: string, to: string): Promise<void> {
    return this.#change(to, (files) => files.rename(from, to));
  }

  copyFile(from: string, to: string): Promise<void> {
    return this.#change(to, (files) => files.copyFile(from, to));
  }

  link(kind: 'symbolic' | 'hard', target: string, path: string): Promise<void> {
    return this.#change(path, (files) => files.link(kind, target, path));
  }

  setAttributes(path: string, attributes: Attributes): Promise<void> {
    return this.#change(path, (files) => files.setAttributes(path, attributes));
  }

  touch(path: string): Promise<void> {
    return this.#change(path, (files) => files.touch(path));
  }

  takeTurn(): Promise<void> {
    return this.options.real.takeTurn();
  }

  connect(address: string, port: number, options?: { readonly timeoutMs?: number }): Promise<Duplex> {
    return this.options.connect(address, port, options);
  }

  /** For work inside a call, which would otherwise wait for that very call. */
  #inner(): OverlayHost {
    return new OverlayHost(this.options);
  }

  async #withPlannedNames(info: contract.FileInfo): Promise<contract.FileInfo> {
    if (!this.options.hasPlannedAccounts()) return info;
    const [owner, group] = await Promise.all([
      findAccount(this, 'passwd', info.uid),
      findAccount(this, 'group', info.gid),
    ]);
    return { ...info, owner: owner?.name, group: group?.name };
  }

  #openTree(): Promise<Tree> {
    const { real, overlay, folders, onUnknown } = this.options;
    this.#tree ??= real.identity().then((identity) => new Tree(real, overlay, identity, folders, onUnknown));
    return this.#tree;
  }

  #read<T>(planned: (tree: Tree) => Promise<T>, direct: (real: contract.Host) => Promise<T>): Promise<T> {
    const { real, overlay } = this.options;
    return this.#afterChanges(async () => (overlay.isEmpty ? direct(real) : planned(await this.#openTree())));
  }

  #change(path: string, change: (files: Writer | contract.Host) => Promise<void>): Promise<void> {
    const { real, author, contents } = this.options;
    const isRealScratch = this.#realScratch !== undefined && path.startsWith(`${this.#realScratch}/`);
    return this.#afterAll(async () => {
      if (isRealScratch) return change(real);
      const inner = this.#inner();
      const services = { author, contents, findAccount: findAccount.bind(undefined, inner) };
      return change(new Writer(await this.#openTree(), services));
    });
  }

  /** Reads go side by side, and so still share a round trip. */
  #afterChanges<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#changes.then(work);
    this.#all = Promise.all([this.#all, done.catch(ignore)]);
    return done;
  }

  #afterAll<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#all.then(work);
    this.#all = this.#changes = done.catch(ignore);
    return done;
  }
}
