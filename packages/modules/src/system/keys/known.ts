import { createHmac, randomBytes } from 'node:crypto';
import { wordsOf } from '../../shared/commands.ts';
import { linesWithEnds } from '../../shared/files/text-file.ts';

/** A line of a known_hosts file. */
interface Entry {
  /** `@cert-authority` or `@revoked`. */
  readonly marker: string | undefined;
  readonly hosts: string;
  readonly type: string;
  readonly key: string;
}

const HASHED = '|1|';
const KEY_TYPE = /^(ssh|ecdsa|rsa|sk|webauthn)-/;

function parseEntry(line: string): Entry | undefined {
  const words = wordsOf(line);
  const marker = words[0]?.startsWith('@') ? words.shift() : undefined;
  const [hosts, type, key] = words;
  return hosts && type && key && !hosts.startsWith('#') && KEY_TYPE.test(type)
    ? { marker, hosts, type, key }
    : undefined;
}

function hashName(name: string, salt: Buffer): string {
  return `${HASHED}${salt.toString('base64')}|${createHmac('sha1', salt).update(name).digest('base64')}`;
}

/** By the rules of sshd(8): a hash, or patterns of which one must match and no negated one may. */
function covers({ hosts }: Entry, name: string): boolean {
  if (hosts.startsWith(HASHED)) return hosts === hashName(name, Buffer.from(hosts.split('|')[2] ?? '', 'base64'));
  const matching = hosts.split(',').filter((pattern) => {
    const source = pattern
      .replace(/^!/, '')
      .replace(/[^\w*?]/g, '\\$&')
      .replaceAll('*', '.*')
      .replaceAll('?', '.');
    return new RegExp(`^${source}$`, 'i').test(name);
  });
  return matching.length > 0 && !matching.some((pattern) => pattern.startsWith('!'));
}

function entryFor(line: string, name: string): Entry | undefined {
  const entry = parseEntry(line);
  return entry && covers(entry, name) ? entry : undefined;
}

export function namesHost(text: string, name: string): boolean {
  return linesWithEnds(text).some((line) => entryFor(line, name));
}

export function withHashedName(line: string, name: string): string {
  const words = wordsOf(line);
  return `${words.with(words[0]?.startsWith('@') ? 1 : 0, hashName(name, randomBytes(20))).join(' ')}\n`;
}

/** Two hashes of a name differ by their salt. Ansible looks past that only in a line without a marker. */
function isHashedHost({ marker, hosts }: Entry): boolean {
  return marker === undefined && hosts.startsWith(HASHED);
}

/** The file with or without a key. A host has one key of each type, so another of that type goes in either case. */
export function withHostKey(text: string, name: string, line: string, present: boolean): string {
  const wanted = parseEntry(linesWithEnds(line).find((each) => parseEntry(each)) ?? '');
  const isSame = (entry: Entry | undefined): boolean =>
    entry !== undefined &&
    wanted !== undefined &&
    (entry.hosts === wanted.hosts || (isHashedHost(entry) && isHashedHost(wanted))) &&
    (['marker', 'type', 'key'] as const).every((field) => entry[field] === wanted[field]);
  const lines = linesWithEnds(text);
  const entries = lines.map((each) => entryFor(each, name));
  const at = entries.findIndex((entry) => isSame(entry) || (entry && !entry.marker && entry.type === wanted?.type));
  if (present && isSame(entries[at])) return text;
  const rest = lines.filter((_, index) => index !== at).join('');
  return present ? rest.replace(/(?<=[^\n])$/, '\n') + line : rest;
}
