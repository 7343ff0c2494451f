import { rm, rmSync } from 'node:fs';
import { ignore } from '../concurrency/promises.ts';
import { messageOf } from '../errors/error.ts';
import type { Entry, RunEntry } from './entries.ts';
import { JournalWriter } from './journal-file.ts';
import type { Unlock } from './lock.ts';
import type { StateFolder } from './state-folder.ts';

/** Entries wait in memory until a host is about to change, or until there are this many. */
const MAX_WAITING = 2000;
/** Those go in frames of this many, since a frame is held in memory several times over while it is written. */
const FRAME_ENTRIES = 100;

export interface JournalStart {
  readonly state: StateFolder;
  readonly run: RunEntry;
  /** The journals that this one takes the place of, once it has something to say. */
  readonly replaces: readonly string[];
  warn(text: string): void;
}

/** The journal of a live run, which holds its lock. A journal that cannot be kept never stops the run. */
export class Journal {
  /** An entry is made only when it is written, and most runs that succeed never get there. */
  private waiting: (() => Entry)[];
  private writer: JournalWriter | undefined;
  private flushing: NodeJS.Immediate | undefined;
  private isClosed = false;

  static async start(start: JournalStart): Promise<Journal> {
    const path = start.state.newJournal(start.run.id, start.run.extraVars ?? {});
    return new Journal(start, path, await start.state.lock(path));
  }

  private constructor(
    private readonly start: JournalStart,
    private readonly path: string,
    private readonly unlock: Unlock | undefined,
  ) {
    this.waiting = [() => start.run];
  }

  add(entry: () => Entry): void {
    this.waiting.push(entry);
    if (this.waiting.length < MAX_WAITING) return;
    while (this.waiting.length > 0) this.flush(FRAME_ENTRIES);
  }

  /** Writes these in one piece, however many they are. */
  write(entries: readonly Entry[]): void {
    for (const entry of entries) this.waiting.push(() => entry);
    this.flush();
  }

  flush(most = Number.POSITIVE_INFINITY): void {
    clearImmediate(this.flushing);
    this.flushing = undefined;
    const waiting = this.waiting.splice(0, most);
    this.unlessBroken(() => {
      const entries = waiting.map((entry) => entry());
      if (this.writer) return entries.length > 0 ? this.writer.append(entries) : undefined;
      this.writer = new JournalWriter(this.path, this.start.state.key, entries);
      this.removeReplaced();
    });
  }

  /** Hosts that end a task together share one write. */
  flushSoon(): void {
    this.flushing ??= setImmediate(() => this.flush());
  }

  /** Tells later resumes of other runs that this one has been at a host. */
  noteVisit(address: string): void {
    this.unlessBroken(() => this.start.state.noteVisit(address, this.start.run.id));
  }

  /** A run that is `stopped` before it has changed anything leaves the journal that it would have replaced. */
  close(ending: 'succeeded' | 'failed' | 'stopped'): void {
    if (ending === 'succeeded') {
      this.unlessBroken(() => {
        this.removeReplaced();
        rmSync(this.path, { force: true });
      });
    } else if (ending === 'failed' || this.writer || this.start.replaces.length === 0) this.flush();
    this.isClosed = true;
    this.writer?.close();
    this.unlock?.();
  }

  private removeReplaced(): void {
    for (const path of this.start.replaces) rmSync(path, { force: true });
  }

  /** A journal with a gap would lead a resume astray, so one that fails is removed, as are those that it outdates. */
  private unlessBroken(write: () => void): void {
    if (this.isClosed) return;
    try {
      write();
    } catch (error) {
      this.isClosed = true;
      this.start.warn(cannotKeep(error));
      for (const path of [this.path, ...this.start.replaces]) rm(path, { force: true }, ignore);
    }
  }
}

export function cannotKeep(error: unknown): string {
  return `This run cannot be resumed, as its journal cannot be kept: ${messageOf(error)}`;
}
