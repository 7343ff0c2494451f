import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';
import { closeSync, openSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { UnderstudyError } from '../errors/error.ts';
import type { Entry } from './entries.ts';
import type { TaskIdentity } from './task-identity.ts';

/**
 * A journal is a line that gives its format, a salt, and frames. A frame is its length in four bytes, then a JSON list
 * of entries under AES-256-GCM, then the tag. The key comes from the user's key and the salt, and the nonce is the
 * frame's number. In format 2 a task's identity is written once, and later entries give only its number.
 */
const FORMAT = 2;
const HEADER = /^understudy journal (\d+)\n/;
const SALT_BYTES = 16;
const TAG_BYTES = 16;

export const MAX_JOURNAL_BYTES = 256 * 1024 * 1024;

export interface UserKey {
  readonly path: string;
  readonly bytes: Buffer;
}

export type JournalContent =
  | { readonly format: 1; readonly entries: readonly unknown[] }
  | { readonly format: 2; readonly entries: readonly Entry[] };

/** A frame that a kill cut short is left out. */
export function readJournal(path: string, userKey: UserKey): JournalContent {
  const unreadable = (cause: string): UnderstudyError =>
    new UnderstudyError('journal-unreadable', `The journal ${path} cannot be read: ${cause}`);
  const bytes = readFileSync(path);
  const [header, format] = HEADER.exec(bytes.toString('latin1', 0, 32)) ?? [];
  if (header === undefined) throw unreadable('it is damaged');
  if (Number(format) > FORMAT) throw unreadable('a later version of Understudy wrote it');
  try {
    const entries = openFrames(bytes.subarray(header.length), userKey).flatMap((text) => JSON.parse(text));
    return format === '1' ? { format: 1, entries } : { format: 2, entries: withTasksInFull(entries) };
  } catch {
    throw unreadable(`it is damaged, or ${userKey.path} is not the key that it was written with`);
  }
}

function openFrames(bytes: Buffer, userKey: UserKey): string[] {
  const key = keyFor(userKey, bytes.subarray(0, SALT_BYTES));
  const texts: string[] = [];
  for (let at = SALT_BYTES; at + 4 <= bytes.length && at + 4 + bytes.readUInt32BE(at) <= bytes.length; ) {
    const frame = bytes.subarray(at + 4, at + 4 + bytes.readUInt32BE(at));
    const decipher = createDecipheriv('aes-256-gcm', key, nonceOf(texts.length)).setAuthTag(frame.subarray(-TAG_BYTES));
    texts.push(Buffer.concat([decipher.update(frame.subarray(0, -TAG_BYTES)), decipher.final()]).toString());
    at += 4 + frame.length;
  }
  if (texts.length === 0) throw new Error('A journal appears with its first frame');
  return texts;
}

function withTasksInFull(entries: { kind: string; task?: unknown }[]): Entry[] {
  const tasks: unknown[] = [];
  for (const entry of entries) {
    if (typeof entry.task === 'number') entry.task = tasks[entry.task];
    else if (typeof entry.task === 'object') tasks.push(entry.task);
  }
  // The tags have shown that we wrote them.
  return entries as Entry[];
}

/** A journal that is being written. It appears under its name only once its first frame is whole. */
export class JournalWriter {
  private readonly descriptor: number;
  private readonly key: Buffer;
  private readonly tasks = new Map<TaskIdentity, number>();
  private frames = 0;
  private bytes = 0;

  constructor(path: string, userKey: UserKey, first: readonly Entry[]) {
    const salt = randomBytes(SALT_BYTES);
    const draft = `${path}.${salt.toString('hex')}`;
    this.key = keyFor(userKey, salt);
    this.descriptor = openSync(draft, 'wx', 0o600);
    writeFileSync(this.descriptor, Buffer.concat([Buffer.from(`understudy journal ${FORMAT}\n`), salt]));
    this.append(first);
    renameSync(draft, path);
  }

  append(entries: readonly Entry[]): void {
    const text = JSON.stringify(entries.map((entry) => this.abridge(entry)));
    const cipher = createCipheriv('aes-256-gcm', this.key, nonceOf(this.frames++));
    const frame = Buffer.concat([Buffer.alloc(4), cipher.update(text), cipher.final(), cipher.getAuthTag()]);
    frame.writeUInt32BE(frame.length - 4);
    this.bytes += frame.length;
    if (this.bytes > MAX_JOURNAL_BYTES) throw new Error(`it has reached the limit of ${MAX_JOURNAL_BYTES >> 20} MiB`);
    writeFileSync(this.descriptor, frame);
  }

  close(): void {
    closeSync(this.descriptor);
  }

  private abridge(entry: Entry): object {
    if (entry.kind !== 'step' && entry.kind !== 'owed') return entry;
    const number = this.tasks.get(entry.task);
    if (number === undefined) this.tasks.set(entry.task, this.tasks.size);
    return number === undefined ? entry : { ...entry, task: number };
  }
}

function keyFor({ bytes }: UserKey, salt: Buffer): Buffer {
  return createHmac('sha256', bytes).update(salt).digest();
}

function nonceOf(frame: number): Buffer {
  const nonce = Buffer.alloc(12);
  nonce.writeUInt32BE(frame, 8);
  return nonce;
}
