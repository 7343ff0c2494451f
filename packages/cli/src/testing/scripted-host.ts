import { createHash } from 'node:crypto';
import { dirname } from 'node:path';
import {
  type CommandResult,
  type DataObject,
  type FileInfo,
  type Host,
  HostError,
  type PlainData,
  type RunOptions,
} from '@understudy/core';

/** What a command gives. As a function, it can answer differently each time, and change the host's files. */
export type ScriptedCommand =
  Partial<CommandResult> | ((host: ScriptedHost, options: RunOptions) => Partial<CommandResult> | undefined);

type Plain = Readonly<Record<string, PlainData>>;

/** What a server answers. The status is 200 unless set. */
export interface ScriptedAnswer {
  readonly status?: number;
  readonly json?: PlainData;
  readonly text?: string;
}

/** As a function, it gets the request's headers and its body, parsed if that is JSON. */
export type ScriptedServer =
  ScriptedAnswer | ((request: { readonly headers: Plain; readonly body: PlainData }) => ScriptedAnswer);

/** A module's result. As a function, it gets the module's arguments. */
export type ScriptedModule = DataObject | ((args: Plain) => DataObject);

export interface HostScript {
  /** The text of each file, by its path. The folders above it exist too. */
  readonly files?: Readonly<Record<string, string>>;
  /** By the command's words, joined with spaces. Any other command fails the test. */
  readonly commands?: Readonly<Record<string, ScriptedCommand>>;
  /** For `request`, by the method and the address, such as `GET http://localhost/health`. */
  readonly http?: Readonly<Record<string, ScriptedServer>>;
  /** For `controller.callModule`, by the name that it is called with. */
  readonly modules?: Readonly<Record<string, ScriptedModule>>;
}

interface Entry {
  /** A folder has none. */
  content: Buffer | undefined;
  mode: number;
  owner: string;
  group: string;
}

const UMASK = 0o022;

/** A host in memory, on which the task's user is root. It has files and folders, but no links. */
export class ScriptedHost {
  /** The commands that have run, in order. */
  readonly commands: string[] = [];
  /** The HTTP requests that were made, in order, each as its method and address. */
  readonly requests: string[] = [];
  private readonly entries = new Map<string, Entry>();

  constructor(private readonly script: HostScript = {}) {
    this.addFolders('/tmp');
    for (const [path, text] of Object.entries(script.files ?? {})) this.write(path, text);
  }

  /** A file's text. */
  read(path: string): string | undefined {
    return this.entries.get(path)?.content?.toString();
  }

  /** Puts a file there, with the folders above it. */
  write(path: string, text: string): void {
    this.addFolders(dirname(path));
    this.add(path, Buffer.from(text));
  }

  /** The permission bits of a file or folder. */
  mode(path: string): number | undefined {
    return this.entries.get(path)?.mode;
  }

  /** The host as a module sees it. */
  asHost(): Host {
    const known: Partial<Host> = { ...this.questions(), ...this.changes() };
    const refuse = (name: string | symbol) => (): never => {
      throw new Error(`A scripted host cannot do host.${String(name)}(). Test this module on a real one.`);
    };
    return new Proxy(known, { get: (_, name) => Reflect.get(known, name) ?? refuse(name) }) as Host;
  }

  /** Another module's result, as a module gets it. `change` describes the call, if it counts as one. */
  callModule(name: string, args: Plain): { result: DataObject; change: string | undefined } {
    const scripted = this.script.modules?.[name];
    if (!scripted && name === 'ansible.builtin.uri') return this.request(args);
    if (!scripted) throw new Error(`The host's script has no module '${name}'`);
    const result = typeof scripted === 'function' ? scripted(args) : scripted;
    return { result, change: result.changed ? `controller.callModule(${name})` : undefined };
  }

  private request({
    method = 'GET',
    url,
    headers = {},
    body = null,
    body_format,
  }: Plain): ReturnType<ScriptedHost['callModule']> {
    const line = `${method} ${url}`;
    const scripted = this.script.http?.[line];
    if (!scripted) throw new Error(`The host's script has no request '${line}'`);
    this.requests.push(line);
    const sent = {
      headers: headers as Plain,
      body: body_format === 'json' && typeof body === 'string' ? JSON.parse(body) : body,
    };
    const {
      status = 200,
      json,
      text = JSON.stringify(json) ?? '',
    } = typeof scripted === 'function' ? scripted(sent) : scripted;
    return { result: { status, json, content: text }, change: /^(GET|HEAD) /.test(line) ? undefined : line };
  }

  private questions(): Partial<Host> {
    const programs = Object.keys(this.script.commands ?? {}).map((line) => line.split(' ')[0]);
    return {
      identity: async () => ({
        uid: 0,
        gid: 0,
        groups: [0],
        user: 'root',
        umask: UMASK,
        cwd: '/root',
        environment: {},
      }),
      which: async (program) => (programs.includes(program) ? program : undefined),
      expandPath: async (path) => path.replace(/^~(?=\/|$)/, '/root'),
      realPath: async (path) => path,
      readFile: async (path) => this.entries.get(path)?.content,
      stat: async (path, options) => this.describe(path, options?.checksum),
      list: async (path, { depth = 1, checksum } = {}) =>
        this.below(path)
          .filter((each) => each.slice(path.length + 1).split('/').length <= depth)
          .flatMap((each) => this.describe(each, checksum) ?? []),
      takeTurn: async () => {},
    };
  }

  private changes(): Partial<Host> {
    return {
      run: async (argv, options = {}) => this.run(argv.join(' '), options),
      scratch: async () => this.addFolders('/tmp/scratch'),
      writeFile: async (path, content, options = {}) => {
        if (typeof content !== 'string' && !Buffer.isBuffer(content))
          throw new Error('A scripted host takes only text or bytes as the content of a file.');
        this.add(path, Buffer.from(content));
        this.change(path, options);
      },
      makeDirectory: async (path, { parents, mode } = {}) => {
        if (parents) this.addFolders(dirname(path));
        if (!this.entries.has(path)) this.add(path, undefined, mode);
        else if (!parents) throw new HostError('EEXIST', path);
      },
      touch: async (path) => {
        if (!this.entries.has(path)) this.add(path, Buffer.alloc(0));
      },
      setAttributes: async (path, attributes) => this.change(path, attributes),
      copyFile: async (from, to) => void this.entries.set(to, { ...this.entry(from) }),
      rename: async (from, to) => {
        for (const each of [from, ...this.below(from)]) {
          this.entries.set(to + each.slice(from.length), this.entry(each));
          this.entries.delete(each);
        }
      },
      remove: async (path, { recursive } = {}) => {
        if (!recursive && this.below(path).length > 0) throw new HostError('ENOTEMPTY', path);
        for (const each of [path, ...this.below(path)]) this.entries.delete(each);
      },
    };
  }

  private run(line: string, options: RunOptions): CommandResult {
    const scripted = this.script.commands?.[line];
    if (!scripted) throw new Error(`The host's script has no command '${line}'`);
    this.commands.push(line);
    return { rc: 0, stdout: '', stderr: '', ...(typeof scripted === 'function' ? scripted(this, options) : scripted) };
  }

  private entry(path: string): Entry {
    const entry = this.entries.get(path);
    if (!entry) throw new HostError('ENOENT', path);
    return entry;
  }

  private below(path: string): string[] {
    return [...this.entries.keys()].filter((each) => each.startsWith(`${path}/`)).sort();
  }

  private add(path: string, content: Buffer | undefined, mode = (content ? 0o666 : 0o777) & ~UMASK): void {
    if (path !== dirname(path)) this.entry(dirname(path));
    this.entries.set(path, { content, mode, owner: 'root', group: 'root' });
  }

  private addFolders(path: string): string {
    if (path !== dirname(path)) this.addFolders(dirname(path));
    if (!this.entries.has(path)) this.add(path, undefined);
    return path;
  }

  private change(path: string, { mode, owner, group }: Parameters<Host['setAttributes']>[1]): void {
    const entry = this.entry(path);
    entry.mode = mode ?? entry.mode;
    entry.owner = String(owner ?? entry.owner);
    entry.group = String(group ?? entry.group);
  }

  private describe(path: string, algorithm: string | undefined): FileInfo | undefined {
    if (!this.entries.has(path)) return undefined;
    const { content, mode, owner, group } = this.entry(path);
    return {
      ...{ path, mode, owner, group, type: content ? 'file' : 'directory', size: content?.length ?? 0 },
      ...{ uid: 0, gid: 0, inode: 0, device: 0, links: 1, blocks: 0, blockSize: 4096, deviceType: 0 },
      ...{ atime: 0, mtime: 0, ctime: 0, readable: true, writable: true, executable: (mode & 0o111) !== 0 },
      checksum: algorithm && content && createHash(algorithm).update(content).digest('hex'),
    };
  }
}
