import { randomBytes } from 'node:crypto';
import { lstatSync, readFileSync, readlinkSync, realpathSync, type Stats, statSync } from 'node:fs';
import { hostname } from 'node:os';
import { posix } from 'node:path';
import { messageOf, UnderstudyError } from '../errors/error.ts';
import { glob } from '../values/glob.ts';
import { checkLimit } from '../values/limits.ts';
import { basename, dirname, expandUser, expandVariables, joinPath, localGroups, localUsers } from '../values/paths.ts';
import { decodeText } from '../values/text.ts';
import { isVaulted } from '../vault/vault.ts';
import type { Eventually, TemplateEnvironment } from './api.ts';

/** Gives the answer that this call had in an earlier attempt at the render, or else the one that `produce` makes. */
export type Recorder = <T>(key: string, produce: () => Eventually<T>) => T;

/**
 * The one door from a render to the world: files, commands, the environment, the clock, chance and the inventory.
 *
 * A render that has to wait is later replayed from its start, so each call here is recorded, and its replay gets the
 * same answer. Calls are told apart by their order: a file that is read again after a command is read afresh.
 */
export class Outside {
  constructor(
    private readonly environment: TemplateEnvironment,
    private readonly record: Recorder,
  ) {}

  /** Anything that has no method of its own. A promise suspends the render. `key` must tell what is asked. */
  once<T>(key: string, produce: (environment: TemplateEnvironment) => Eventually<T>): T {
    return this.record(key, () => produce(this.environment));
  }

  /** What a path leads to; undefined when it cannot be reached, for whatever reason. */
  stat(path: string): Stats | undefined {
    return this.once(`stat ${path}`, () => inspect(this.admitted(path), statSync));
  }

  lstat(path: string): Stats | undefined {
    return this.once(`lstat ${path}`, () => inspect(this.admitted(path), lstatSync));
  }

  readBytes(path: string): Buffer {
    return this.once(`read ${path}`, () => readWhole(this.admitted(path)));
  }

  /** The text of a file, decrypted if it is vaulted. */
  readText(path: string): string {
    const bytes = this.readBytes(path);
    return decodeText(isVaulted(bytes) ? this.environment.vault.decrypt(bytes, { file: path }) : bytes);
  }

  /** The regular files that a pattern finds, sorted. */
  globFiles(pattern: string): string[] {
    this.admitted(pattern);
    return this.once(`glob ${pattern}`, ({ cwd }) => glob(pattern, cwd)).filter((path) => this.stat(path)?.isFile());
  }

  realPath(path: string): string {
    return this.once(`realpath ${path}`, ({ cwd }) => followLinks(joinPath(cwd, path)));
  }

  environmentVariable(name: string): string | undefined {
    return this.once(`env ${name}`, ({ environment }) =>
      Object.hasOwn(environment, name) ? environment[name] : undefined,
    );
  }

  expandUser(path: string): string {
    return path.startsWith('~') ? this.once(`user ${path}`, ({ environment }) => expandUser(path, environment)) : path;
  }

  expandVariables(text: string): string {
    return this.once(`expand ${text}`, ({ environment }) => expandVariables(text, environment));
  }

  userName(id: number): string | undefined {
    return this.once('users', localUsers).find((user) => user.id === id)?.name;
  }

  groupName(id: number): string | undefined {
    return this.once('groups', localGroups).find((group) => group.id === id)?.name;
  }

  hostname(): string {
    return this.once('hostname', () => hostname());
  }

  matchHosts(pattern: string): string[] {
    return [...this.once(`hosts ${pattern}`, (environment) => environment.matchHosts(pattern))];
  }

  /** Seconds since 1970. */
  now(): number {
    this.environment.gate?.beforeVarying('the clock');
    return this.once('now', Date.now) / 1000;
  }

  randomSeed(): string {
    this.environment.gate?.beforeVarying('chance');
    return this.once('random', () => randomBytes(32).toString('hex'));
  }

  /** The absolute path, once the gate has let it be read. */
  private admitted(path: string): string {
    const absolute = path === '' ? path : joinPath(this.environment.cwd, path);
    this.environment.gate?.beforeRead(absolute);
    return absolute;
  }
}

function inspect(path: string, stat: typeof statSync): Stats | undefined {
  try {
    return stat(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function readWhole(path: string): Buffer {
  checkLimit('fileBytes', inspect(path, statSync)?.size ?? 0, `The size of ${path}`);
  try {
    return readFileSync(path);
  } catch (error) {
    throw new UnderstudyError(
      'file-unreadable',
      `an error occurred while trying to read the file '${path}': ${messageOf(error)}`,
    );
  }
}

/** Follows links as far as the path exists. */
function followLinks(path: string, hops = 0): string {
  try {
    return realpathSync.native(path);
  } catch {
    const known = posix.join(followLinks(dirname(path), hops), basename(path));
    try {
      return hops > 40 ? known : followLinks(posix.resolve(dirname(known), readlinkSync(known)), hops + 1);
    } catch {
      return known.replace(/(?<=.)\/$/, '');
    }
  }
}
