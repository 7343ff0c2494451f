import { createHmac, randomBytes, scryptSync } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { messageOf, UnderstudyError } from '@understudy/core';
import type { HostEntry } from './entry.ts';

/**
 * A plan file is JSON. It has a digest for each entry of each host, and of the entry itself only what it is about, so it
 * holds no content, no command and no secret.
 */
const FORMAT = 1;

export interface SavedPlan {
  readonly understudy: 'plan';
  readonly format: number;
  readonly salt: string;
  /** It was made with `--run-harmless`, so planning again needs that too. */
  readonly runsHarmless: boolean;
  readonly entries: readonly SavedEntry[];
}

interface SavedEntry {
  readonly host: string;
  readonly about: string;
  readonly digest: string;
}

export function savePlan(file: string, entries: readonly HostEntry[], runsHarmless: boolean): void {
  const salt = randomBytes(16).toString('hex');
  const saved: SavedPlan = { understudy: 'plan', format: FORMAT, salt, runsHarmless, entries: digested(entries, salt) };
  writeFileSync(file, `${JSON.stringify(saved, null, 1)}\n`, { mode: 0o600 });
}

export function readPlan(file: string): SavedPlan {
  const unreadable = (cause: string): UnderstudyError =>
    new UnderstudyError('file-unreadable', `The plan ${file} cannot be read: ${cause}`);
  let saved: Partial<SavedPlan> | null;
  try {
    saved = JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (error) {
    throw unreadable(error instanceof SyntaxError ? 'it is not JSON in UTF-8' : messageOf(error));
  }
  if (saved?.understudy !== 'plan') throw unreadable('`understudy plan --out` did not write it');
  if (Number(saved.format) > FORMAT) throw unreadable('a later version of Understudy wrote it');
  const { format, salt, runsHarmless, entries } = saved;
  const isEntry = (each: SavedEntry | null): boolean =>
    [each?.host, each?.about, each?.digest].every((text) => typeof text === 'string');
  if (
    format !== FORMAT ||
    typeof salt !== 'string' ||
    typeof runsHarmless !== 'boolean' ||
    !Array.isArray(entries) ||
    !entries.every(isEntry)
  )
    throw unreadable('it is damaged');
  return { understudy: 'plan', format, salt, runsHarmless, entries };
}

/** A line for each thing that is not as it was when the plan was saved. */
export function whatMoved(saved: SavedPlan, entries: readonly HostEntry[]): string[] {
  const [then, now] = [bySubject(saved.entries), bySubject(digested(entries, saved.salt))];
  return [...new Set([...then.keys(), ...now.keys()])].flatMap((subject) => {
    const [old, fresh] = [then.get(subject), now.get(subject)];
    if (old?.join() === fresh?.join()) return [];
    return `${subject} ${!old ? 'is new' : !fresh ? 'is no longer in the plan' : 'is different'}`;
  });
}

function bySubject(entries: readonly SavedEntry[]): Map<string, string[]> {
  const digests = new Map<string, string[]>();
  for (const { host, about, digest } of entries)
    digests.set(`${host}: ${about}`, [...(digests.get(`${host}: ${about}`) ?? []), digest]);
  return digests;
}

/** What holds a secret gets a slow digest, so that the file is of no more help in guessing it than a password's hash. */
function digested(entries: readonly HostEntry[], salt: string): SavedEntry[] {
  const slow = new Map<string, string>();
  const digestOf = ({ identity, holdsSecret }: HostEntry): string => {
    const quick = createHmac('sha256', salt).update(identity).digest('base64');
    if (holdsSecret && !slow.has(quick)) slow.set(quick, scryptSync(quick, salt, 32).toString('base64'));
    return slow.get(quick) ?? quick;
  };
  return entries.map((each) => {
    const { kind, subject } = each.entry;
    return { host: each.host, about: `${kind.replace('quiet ', '')} ${subject}`, digest: digestOf(each) };
  });
}
