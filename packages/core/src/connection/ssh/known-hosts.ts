import { createHash, createHmac, randomBytes } from 'node:crypto';
import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { matchesPatterns, readText } from './config.ts';

export interface KnownKey {
  readonly marker: string | undefined;
  readonly type: string;
  /** In base64. */
  readonly key: string;
  /** Its file and line. */
  readonly place: string;
}

/** The entries of known_hosts files that speak of this name. */
export function knownKeys(name: string, files: readonly string[]): KnownKey[] {
  return files.flatMap((file) =>
    (readText(file) ?? '').split('\n').flatMap((line, index) => {
      const [, marker, hosts = '', type = '', key] = /^\s*(?:(@\S+)\s+)?([^\s#]\S*)\s+(\S+)\s+(\S+)/.exec(line) ?? [];
      return key !== undefined && names(hosts, name) ? [{ marker, type, key, place: `${file}:${index + 1}` }] : [];
    }),
  );
}

function names(hosts: string, name: string): boolean {
  if (hosts.startsWith('|1|')) return hosts === hashed(name, Buffer.from(hosts.split('|')[2] ?? '', 'base64'));
  const patterns = hosts.toLowerCase().split(',');
  return /[*?!]/.test(hosts) ? matchesPatterns(name, patterns) : patterns.includes(name);
}

function hashed(name: string, salt: Buffer): string {
  return `|1|${salt.toString('base64')}|${createHmac('sha1', salt).update(name).digest('base64')}`;
}

/** The type with which a key in SSH's wire format starts. */
export function keyType(key: Buffer): string {
  return key.length < 4 ? '' : key.toString('latin1', 4, 4 + key.readUInt32BE(0));
}

export function fingerprint(key: Buffer): string {
  return `SHA256:${createHash('sha256').update(key).digest('base64').replace(/=+$/, '')}`;
}

export function addKnownKey(file: string, name: string, key: Buffer, hash: boolean): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const unfinished = /[^\n]$/.test(readText(file) ?? '');
  const line = `${hash ? hashed(name, randomBytes(20)) : name} ${keyType(key)} ${key.toString('base64')}\n`;
  appendFileSync(file, unfinished ? `\n${line}` : line);
}
