import { type Duplex, PassThrough, type Readable } from 'node:stream';
import { ignore } from '../../concurrency/promises.ts';
import { inBatches } from '../../values/batches.ts';
import type * as contract from '../host.ts';
import { isIsolated } from '../host.ts';
import { fromComplaint, isAbsence } from '../host-error.ts';
import { expandPath, SBIN_FOLDERS, temporaryName } from '../paths.ts';
import type { KeepsResidents, Resident } from '../resident.ts';
import { attributesOfAllScript, copyTreeScript, createFilesScript, splitContents } from './bulk.ts';
import { type Ask, inspect, inspectAll, list } from './inspect.ts';
import { parseExit } from './parse.ts';
import { MOST_PATHS, pathWord, pathWords, word } from './quote.ts';
import type { PathRead, Reply, Request } from './request.ts';
import { shellResident } from './resident.ts';
import { attributeCommands, makeDirectoryScript, runScript } from './scripts.ts';
import { isInline, writeFile } from './write.ts';

/** Where a task's private folder may go, in this order. */
export interface ScratchFolders {
  /** The user's own, or empty. */
  readonly own: string;
  readonly shared: readonly string[];
}

/** What a `ShellHost` needs of the task's session. */
export interface ShellAccess {
  readonly environment: Readonly<Record<string, string>>;
  scratchFolders(): Promise<ScratchFolders>;
  send(request: Request): Promise<Reply>;
  identity(): Promise<contract.Identity>;
  outlivesTask(): Promise<boolean>;
  takeTurn(): Promise<void>;
  connect: contract.Host['connect'];
}

/** A cheap first sieve for the files in `_u_login_state`, which compares them itself before another task is served. */
const LOGIN_FILES = [
  /passwd|group|shadow|sudo|doas|pam|security|environment|locale|login|nsswitch|^\/etc\/?$/,
  // What a shell reads as it starts. A service's settings, such as kubelet.env, are none of these.
  /sh\/?rc|shenv|profile|aliases|(?<![\w-])\.[\w.-]*env/,
];

const mayAffectLogin = (text: string): boolean => LOGIN_FILES.some((pattern) => pattern.test(text));

/** A host that is reached through a long-lived shell. */
export class ShellHost implements contract.Host, contract.BulkFiles, KeepsResidents {
  /** Settles when the calls so far have made all their requests. */
  #ready: Promise<unknown> = Promise.resolve();
  /** The same for listings, which hold back only changes. */
  #listed: Promise<unknown> | undefined;
  #scratch: Promise<string> | undefined;

  constructor(private readonly access: ShellAccess) {}

  async run(argv: readonly string[], options: contract.RunOptions = {}): Promise<contract.CommandResult> {
    const environment = { ...this.access.environment, ...options.environment };
    const script = runScript(argv, { ...options, environment });
    const alone = isIsolated(options);
    const { readOnly, isLast, onOutput, onStart } = options;
    const request = { script, alone, readOnly, isLast, affectsLogin: !readOnly, onOutput, onStart };
    const { status, output, messages } = await this.#send(request);
    if (messages.has('no-folder')) throw fromComplaint(output.text('stderr'), options.cwd ?? '');
    if (messages.has('no-program')) throw fromComplaint(output.text('stderr'), argv[0] ?? '');
    return output.result(alone ? parseExit(messages.get('exit')) : status);
  }

  async resident(argv: readonly string[]): Promise<Resident | undefined> {
    if (!(await this.access.outlivesTask())) return undefined;
    return shellResident(argv, this.access.environment, (request) => this.#send(request));
  }

  async which(program: string): Promise<string | undefined> {
    const { PATH } = this.access.environment;
    const folders = `${PATH === undefined ? '"$PATH"' : word(PATH)}:${SBIN_FOLDERS.join(':')}`;
    return (await this.#look(`_u_which ${word(program)} ${folders}`, program)) || undefined;
  }

  async identity(): Promise<contract.Identity> {
    const identity = await this.access.identity();
    const { environment: loginEnvironment } = identity;
    return { ...identity, loginEnvironment, environment: { ...loginEnvironment, ...this.access.environment } };
  }

  expandPath(path: string): Promise<string> {
    return expandPath(this, path);
  }

  stat(path: string, options: contract.StatOptions = {}): Promise<contract.FileInfo | undefined> {
    const { follow: follows, checksum, rough } = options;
    const read = { path, opens: false, follows, checksum, rough };
    return inspect(async (script) => (await this.#read(script, read)).output.text('stdout'), path, options);
  }

  list(path: string, options: contract.ListOptions = {}): Promise<contract.FileInfo[]> {
    return this.#listing((ask) => list(ask, path, options));
  }

  statAll(paths: readonly string[], options: contract.StatOptions = {}): Promise<(contract.FileInfo | undefined)[]> {
    return this.#listing((ask) => inspectAll(ask, paths, options));
  }

  async glob(pattern: string): Promise<string[]> {
    const literal = /[*?[]/.test(pattern) ? pattern.replaceAll('\\', '[\\\\]') : pattern;
    const request = { script: `_u_glob ${word(literal)}`, readOnly: true, isQuiet: true, printsFields: true };
    const paths = (await this.#ask(request, pattern)).output.text('stdout').split('\0').slice(0, -1);
    const dots = (path: string): number => path.split('/').filter((part) => part === '.' || part === '..').length;
    return paths.filter((path) => dots(path) === dots(pattern));
  }

  async realPath(path: string): Promise<string> {
    return this.#look(`_u_real_path ${word(path)}`, path);
  }

  async readFile(path: string): Promise<Buffer | undefined> {
    try {
      return (await this.#read(`_u_read ${pathWord(path)}`, { path, opens: true })).output.bytes('stdout');
    } catch (error) {
      if (isAbsence(error)) return undefined;
      throw error;
    }
  }

  async readFiles(paths: readonly string[]): Promise<Buffer[]> {
    const { output } = await this.#ask(
      { script: `_u_read_all ${pathWords(paths)}`, readOnly: true, isQuiet: true },
      '',
    );
    return splitContents(output.bytes('stdout'));
  }

  readStream(path: string): Readable {
    const stream = new PassThrough({ highWaterMark: 1024 * 1024 });
    let paused: Readable | undefined;
    const resume = (): unknown => paused?.resume();
    stream.on('drain', resume).on('close', resume);
    const sink = (chunk: Buffer, source: Readable): void => {
      if (!stream.destroyed && !stream.write(chunk)) paused = source.pause();
    };
    this.#ask({ script: `_u_read ${pathWord(path)}`, sink }, path)
      .then(
        () => stream.end(),
        (error) => stream.destroy(error),
      )
      .finally(resume);
    return stream;
  }

  writeFile(path: string, content: contract.FileContent, options: contract.WriteOptions = {}): Promise<void> {
    const affectsLogin = mayAffectLogin(path);
    const isOneRequest = isInline(content) && !options.unsafe;
    const isLast = isOneRequest && options.isLast;
    const writes = isLast && Buffer.isBuffer(content) ? { path, content } : undefined;
    const effect = { isQuiet: true, affectsLogin, showsInStat: true, isLast, writes };
    const write = (): Promise<void> =>
      writeFile((request) => this.#perform({ ...request, ...effect }, path), path, content, options);
    return isOneRequest ? this.#whenFree().then(write) : this.#inSeveralSteps(write);
  }

  async createFiles(
    folder: string,
    files: readonly contract.NewFile[],
    owners: contract.FileOwners = {},
  ): Promise<void> {
    const affectsLogin = mayAffectLogin(folder) || files.some(({ name }) => mayAffectLogin(name));
    await this.#ask({ script: createFilesScript(folder, files, owners), affectsLogin }, folder);
  }

  async makeDirectory(path: string, options: contract.DirectoryOptions = {}): Promise<void> {
    await this.#change(makeDirectoryScript(path, options), path, { makesFolder: path, isLast: options.isLast });
  }

  async makeTemporary(kind: 'file' | 'directory', options: contract.TemporaryOptions = {}): Promise<string> {
    const [directory, name] = [options.directory ?? '', temporaryName(options)];
    return this.#text(`_u_temporary ${kind} ${pathWord(directory)} ${word(name)}`, `${directory || '/tmp'}/${name}`);
  }

  scratch(): Promise<string> {
    this.#scratch ??= this.access.scratchFolders().then(async ({ own, shared }) => {
      // By the login's HOME: one from the task's `environment` would be created on the way.
      const login = { identity: () => this.access.identity(), run: this.run.bind(this) };
      const folders = [await expandPath(login, own), ...shared].map(pathWord);
      return this.#text(`_u_make_scratch ${temporaryName({})} ${folders.join(' ')}`, own);
    });
    return this.#scratch;
  }

  /** Removes the scratch folder, if there is one. */
  async tidy(): Promise<void> {
    if (this.#scratch) await this.#text('_u_tidy', '');
  }

  async remove(path: string, { recursive, isLast }: contract.RemoveOptions = {}): Promise<void> {
    await this.#change(`_u_remove ${recursive ? '-r' : "''"} ${pathWord(path)}`, path, { removes: path, isLast });
  }

  async rename(from: string, to: string): Promise<void> {
    await this.#change(`_u_move ${pathWord(from)} ${pathWord(to)}`, from, { removes: from });
  }

  async copyFile(from: string, to: string): Promise<void> {
    await this.#change(`_u_copy ${pathWord(from)} ${pathWord(to)}`, from);
  }

  async copyTree(from: string, to: string, { follow = false } = {}): Promise<void> {
    await this.#ask({ script: copyTreeScript(from, to, follow), isQuiet: true, affectsLogin: true }, from);
  }

  async link(kind: 'symbolic' | 'hard', target: string, path: string): Promise<void> {
    const ln = `ln ${kind === 'symbolic' ? '-s ' : ''}-- ${word(target)} ${pathWord(path)}`;
    await this.#change(`_u_vacant ${pathWord(path)} && ${ln}`, path);
  }

  async setAttributes(path: string, attributes: Parameters<contract.Host['setAttributes']>[1]): Promise<void> {
    const commands = attributeCommands(path, attributes, attributes.follow);
    if (commands.length > 0) await this.#change(commands.join(' && '), path);
  }

  async setAttributesOfAll(paths: readonly string[], attributes: contract.FileAttributes): Promise<void> {
    const changes = inBatches(paths, MOST_PATHS).map((batch) =>
      this.#ask({ script: attributesOfAllScript(batch, attributes), affectsLogin: batch.some(mayAffectLogin) }, ''),
    );
    await Promise.all(changes);
  }

  async touch(path: string): Promise<void> {
    await this.#change(`touch ${pathWord(path)}`, path);
  }

  takeTurn(): Promise<void> {
    return this.access.takeTurn();
  }

  connect(address: string, port: number, options?: { readonly timeoutMs?: number }): Promise<Duplex> {
    return this.access.connect(address, port, options);
  }

  /** Settles when a call may make its request, which keeps the calls in order. */
  #whenFree({ readOnly }: Pick<Request, 'readOnly'> = {}): Promise<unknown> {
    if (this.#listed && !readOnly) [this.#ready, this.#listed] = [Promise.all([this.#ready, this.#listed]), undefined];
    return this.#ready;
  }

  #send(request: Request): Promise<Reply> {
    return this.#whenFree(request).then(() => this.access.send(request));
  }

  /** Holds later calls back until `work` has made its last request. */
  #inSeveralSteps<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#whenFree().then(work);
    this.#ready = done.catch(ignore);
    return done;
  }

  /** Holds later changes back until `work`, which only reads, has made its last request. */
  #listing<T>(work: (ask: Ask) => Promise<T>): Promise<T> {
    const ask: Ask = async (script, subject) =>
      (await this.#perform({ script, readOnly: true }, subject)).output.text('stdout');
    const done = this.#ready.then(() => work(ask));
    this.#listed = Promise.all([this.#listed, done.catch(ignore)]);
    return done;
  }

  async #perform(request: Request, path: string): Promise<Reply> {
    const reply = await this.access.send(request);
    if (reply.status !== 0) throw fromComplaint(reply.output.text('stderr'), path);
    return reply;
  }

  #ask(request: Request, path: string): Promise<Reply> {
    return this.#whenFree(request).then(() => this.#perform(request, path));
  }

  #read(script: string, read: PathRead): Promise<Reply> {
    return this.#ask({ script, readOnly: true, isQuiet: true, printsFields: !read.opens, read }, read.path);
  }

  async #look(script: string, path: string): Promise<string> {
    return (await this.#ask({ script, readOnly: true, isQuiet: true }, path)).output.text('stdout');
  }

  async #text(script: string, path: string): Promise<string> {
    return (await this.#ask({ script, isQuiet: true }, path)).output.text('stdout');
  }

  #change(
    script: string,
    path: string,
    effect: Pick<Request, 'removes' | 'makesFolder' | 'isLast'> = {},
  ): Promise<Reply> {
    const affectsLogin = mayAffectLogin(script) || mayAffectLogin(path);
    return this.#ask({ script, isQuiet: true, affectsLogin, showsInStat: true, ...effect }, path);
  }
}
