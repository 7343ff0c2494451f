import { type Host, ModuleFailure, unlessRefused } from '@understudy/core';
import { READ_ONLY, runTool, wordsOf } from '../commands.ts';

/** The letters of `lsattr` that Ansible has names for. */
const FLAG_NAMES: Readonly<Record<string, string>> = {
  A: 'noatime',
  a: 'append',
  c: 'compressed',
  C: 'nocow',
  d: 'nodump',
  D: 'dirsync',
  e: 'extents',
  E: 'encrypted',
  h: 'blocksize',
  i: 'immutable',
  I: 'indexed',
  j: 'journalled',
  N: 'inline',
  s: 'zero',
  S: 'synchronous',
  t: 'notail',
  T: 'blockroot',
  u: 'undelete',
  X: 'compressedraw',
  Z: 'compresseddirty',
};

/** What `lsattr` says of a file, under the names that `stat` returns. */
export type FileFlags = {
  readonly version: string | null;
  readonly attr_flags: string;
  readonly attributes: readonly string[];
};

/** No flags where the host or its file system has none to show. */
export async function readFlags(host: Host, path: string, { withVersion = false } = {}): Promise<FileFlags> {
  const result = await unlessRefused(host.run(['lsattr', withVersion ? '-vd' : '-d', '--', path], READ_ONLY));
  const words = result?.rc === 0 ? wordsOf(result.stdout) : [];
  const version = withVersion ? (words.shift() ?? null) : null;
  const letters = (words[0] ?? '').replaceAll('-', '');
  return { version, attr_flags: letters, attributes: [...letters].flatMap((letter) => FLAG_NAMES[letter] ?? []) };
}

/** The argument for `chattr`, or undefined if the flags are as wanted. As in Ansible, removing is always a change. */
export function flagChange(current: string, wanted: string): string | undefined {
  const [, operator = '', letters = ''] = /^([-+]?)(.*)$/s.exec(wanted) ?? [];
  return current === letters && operator !== '-' ? undefined : (operator || '=') + letters;
}

export async function writeFlags(host: Host, path: string, change: string): Promise<void> {
  // chattr has no `--`, and would read a name that starts with one of its operators as flags.
  const result = await runTool(host, ['chattr', change, path.startsWith('/') ? path : `./${path}`]);
  if (result.rc === 0 && result.stderr === '') return;
  const details = `Error while setting attributes: ${result.stdout}${result.stderr}`;
  throw new ModuleFailure('chattr failed', { path, details });
}
