import { createHash, createHmac, randomBytes } from 'node:crypto';
import { linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isFile, namesIn, statOf } from '../config/paths.ts';
import type { PlaybookOptions } from '../engine/options.ts';
import type { Digests } from './entries.ts';
import type { UserKey } from './journal-file.ts';
import { tryLock, type Unlock } from './lock.ts';

const KEEP_DAYS = 30;
const DAY_MS = 86_400_000;

/** The last run that may have changed a host. */
export interface Visit {
  readonly run: string;
  /** Milliseconds since the epoch. */
  readonly time: number;
  readonly playbooks: readonly string[];
}

/**
 * The user's state folder, as one command sees it: the same playbooks, inventory, limit, tags and slice, in the same
 * working folder. It holds `journal.key`, the `journals`, the last `visits` to hosts, and when old ones were last
 * `swept` away. A journal's name is COMMAND-VARIABLES-RUN; in format 1 it was COMMAND.
 */
export class StateFolder {
  private readonly folder: string;
  private readonly command: string;
  private userKey: UserKey | undefined;

  constructor(
    readonly playbooks: readonly string[],
    { settings, inventory = [], limit = '', tags = [], skipTags = [], slice }: PlaybookOptions,
  ) {
    this.folder = settings.get('UNDERSTUDY_STATE');
    this.command = nameFor(JSON.stringify([settings.cwd, playbooks, inventory, limit, tags, skipTags, slice]));
  }

  get key(): UserKey {
    const path = join(this.folder, 'journal.key');
    if (!this.userKey && !isFile(path)) createKey(this.folder, path);
    this.userKey ??= { path, bytes: readFileSync(path) };
    return this.userKey;
  }

  /** The paths of this command's journals, the newest first. */
  journals(): string[] {
    const names = namesIn(join(this.folder, 'journals')).filter(
      (name) => name.startsWith(this.command) && !name.includes('.'),
    );
    return names.map((name) => join(this.folder, 'journals', name)).sort((a, b) => modifiedAt(b) - modifiedAt(a));
  }

  /** Those that a new run with these extra variables takes the place of. */
  journalsWith(extraVars: Digests): string[] {
    return this.journals().filter(
      (path) => basename(path) === this.command || basename(path).startsWith(this.prefix(extraVars)),
    );
  }

  /** Makes room for a run's journal, and gives its path. */
  newJournal(run: string, extraVars: Digests): string {
    const folders = ['journals', 'visits'].map((name) => join(this.folder, name));
    for (const folder of folders) mkdirSync(folder, { recursive: true, mode: 0o700 });
    // There is a file for each host, so looking at them all would slow the start of every run.
    const swept = join(this.folder, 'swept');
    if (!isFile(swept) || modifiedAt(swept) < Date.now() - DAY_MS) {
      folders.forEach(removeOld);
      writeFileSync(swept, new Date().toISOString());
    }
    return join(this.folder, 'journals', `${this.prefix(extraVars)}${run}`);
  }

  lock(journal: string): Promise<Unlock | undefined> {
    return tryLock(this.folder, basename(journal));
  }

  noteVisit(address: string, run: string): void {
    const visit: Visit = { run, time: Date.now(), playbooks: this.playbooks };
    writeFileSync(join(this.folder, 'visits', nameFor(address)), JSON.stringify(visit));
  }

  lastVisit(address: string): Visit | undefined {
    const path = join(this.folder, 'visits', nameFor(address));
    if (!isFile(path)) return undefined;
    try {
      return JSON.parse(readFileSync(path, 'utf8'));
    } catch {
      // Some run was writing it, or was killed while it did.
      return { run: '', time: modifiedAt(path), playbooks: [] };
    }
  }

  /** Keyed, since a name is no secret and an extra variable may be one. */
  private prefix(extraVars: Digests): string {
    const text = JSON.stringify(Object.entries(extraVars).sort());
    return `${this.command}-${createHmac('sha256', this.key.bytes).update(text).digest('hex').slice(0, 16)}-`;
  }
}

export function modifiedAt(path: string): number {
  return statOf(path)?.mtimeMs ?? 0;
}

function nameFor(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 32);
}

/** Linking fails if the key exists, so of two runs that start together both end up with the same whole key. */
function createKey(folder: string, path: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const draft = `${path}.${randomBytes(8).toString('hex')}`;
  writeFileSync(draft, randomBytes(32), { mode: 0o600, flag: 'wx' });
  try {
    linkSync(draft, path);
  } catch (error) {
    if (!isFile(path)) throw error;
  } finally {
    rmSync(draft);
  }
}

function removeOld(folder: string): void {
  const limit = Date.now() - KEEP_DAYS * DAY_MS;
  for (const path of namesIn(folder).map((name) => join(folder, name))) {
    if (modifiedAt(path) < limit) rmSync(path, { force: true });
  }
}
