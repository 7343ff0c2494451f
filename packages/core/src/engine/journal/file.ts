import { createCipheriv, createDecipheriv, createHash, createHmac, randomBytes } from 'node:crypto';
import { closeSync, linkSync, mkdirSync, openSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isFile, namesIn, statOf } from '../../config/paths.ts';
import { messageOf, UnderstudyError } from '../../errors/error.ts';
import type { PlaybookOptions } from '../options.ts';

/**
 * The file is this line, a salt, and frames. A frame is its length in four bytes, then its text under AES-256-GCM,
 * then the tag. The key comes from the user's key and the salt, and the nonce is the frame's number.
 */
const HEADER = Buffer.from('understudy journal 1\n');
const SALT_BYTES = 16;
const TAG_BYTES = 16;

export const MAX_JOURNAL_BYTES = 256 * 1024 * 1024;
const KEEP_DAYS = 30;

/** The journal of one command: the same playbooks, inventory, limit and tags, in the same folder. */
export class JournalFile {
  private readonly path: string;
  private readonly keyPath: string;
  private writer: { readonly descriptor: number; readonly key: Buffer; frames: number; bytes: number } | undefined;
  private isGivenUp = false;

  constructor(
    playbooks: readonly string[],
    private readonly options: PlaybookOptions,
  ) {
    const { settings, inventory = [], limit = '', tags = [], skipTags = [], slice } = options;
    const identity = JSON.stringify([settings.cwd, playbooks, inventory, limit, tags, skipTags, slice]);
    const folder = settings.get('UNDERSTUDY_STATE');
    this.path = join(folder, 'journals', createHash('sha256').update(identity).digest('hex').slice(0, 32));
    this.keyPath = join(folder, 'journal.key');
  }

  /** The text of each whole frame, or undefined if there is no journal. A frame that a kill cut short is left out. */
  read(): string[] | undefined {
    if (!isFile(this.path)) return undefined;
    const bytes = readFileSync(this.path);
    if (!bytes.subarray(0, HEADER.length).equals(HEADER))
      throw this.unreadable('a later version of Understudy wrote it');
    let at = HEADER.length + SALT_BYTES;
    const key = this.keyFor(bytes.subarray(HEADER.length, at));
    const frames: string[] = [];
    while (at + 4 <= bytes.length && at + 4 + bytes.readUInt32BE(at) <= bytes.length) {
      const end = at + 4 + bytes.readUInt32BE(at);
      frames.push(this.open(bytes.subarray(at + 4, end), key, frames.length));
      at = end;
    }
    return frames;
  }

  /** The first frame replaces any earlier journal, in one step. A journal that cannot be kept never stops a run. */
  append(text: string): void {
    if (this.isGivenUp) return;
    try {
      if (this.writer) this.writeFrame(text);
      else this.create(text);
    } catch (error) {
      this.remove();
      this.isGivenUp = true;
      this.options.onEvent?.({
        type: 'warning',
        text: `This run cannot be resumed, as its journal cannot be kept: ${messageOf(error)}`,
      });
    }
  }

  close(): void {
    if (this.writer) closeSync(this.writer.descriptor);
    this.writer = undefined;
    this.isGivenUp = true;
  }

  remove(): void {
    this.close();
    if (isFile(this.path)) rmSync(this.path, { force: true });
  }

  private create(firstText: string): void {
    const folder = dirname(this.path);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    removeOld(folder);
    const salt = randomBytes(SALT_BYTES);
    const draft = `${this.path}.${salt.toString('hex')}`;
    this.writer = { key: this.keyFor(salt), descriptor: openSync(draft, 'wx', 0o600), frames: 0, bytes: 0 };
    writeFileSync(this.writer.descriptor, Buffer.concat([HEADER, salt]));
    this.writeFrame(firstText);
    renameSync(draft, this.path);
  }

  private writeFrame(text: string): void {
    const { writer } = this;
    if (!writer) return;
    const cipher = createCipheriv('aes-256-gcm', writer.key, nonceOf(writer.frames++));
    const frame = Buffer.concat([Buffer.alloc(4), cipher.update(text), cipher.final(), cipher.getAuthTag()]);
    frame.writeUInt32BE(frame.length - 4);
    writer.bytes += frame.length;
    if (writer.bytes > MAX_JOURNAL_BYTES) throw new Error(`it has reached the limit of ${MAX_JOURNAL_BYTES >> 20} MiB`);
    writeFileSync(writer.descriptor, frame);
  }

  private open(frame: Buffer, key: Buffer, number: number): string {
    try {
      const decipher = createDecipheriv('aes-256-gcm', key, nonceOf(number)).setAuthTag(frame.subarray(-TAG_BYTES));
      return Buffer.concat([decipher.update(frame.subarray(0, -TAG_BYTES)), decipher.final()]).toString();
    } catch {
      throw this.unreadable(`it is damaged, or ${this.keyPath} is not the key that it was written with`);
    }
  }

  private keyFor(salt: Buffer): Buffer {
    if (!isFile(this.keyPath)) createKey(this.keyPath);
    return createHmac('sha256', readFileSync(this.keyPath)).update(salt).digest();
  }

  private unreadable(cause: string): UnderstudyError {
    return new UnderstudyError('failed', `The journal ${this.path} cannot be read: ${cause}`);
  }
}

/** Linking fails if the key exists, so of two runs that start together both end up with the same whole key. */
function createKey(path: string): void {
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

function nonceOf(frame: number): Buffer {
  const nonce = Buffer.alloc(12);
  nonce.writeUInt32BE(frame, 8);
  return nonce;
}

function removeOld(folder: string): void {
  const limit = Date.now() - KEEP_DAYS * 86_400_000;
  for (const path of namesIn(folder).map((name) => join(folder, name))) {
    if ((statOf(path)?.mtimeMs ?? limit) < limit) rmSync(path, { force: true });
  }
}
