import {
  basename,
  compilePattern,
  type FileInfo,
  type InterruptiblePattern,
  ModuleFailure,
  type Value,
  wildcardRegExp,
} from '@understudy/core';
import { resolveMode } from '../../shared/files/mode.ts';

export interface Criteria {
  readonly patterns: readonly string[];
  readonly excludes?: readonly string[] | undefined;
  readonly use_regex: boolean;
  readonly hidden: boolean;
  readonly file_type: 'any' | 'directory' | 'file' | 'link';
  readonly age?: string | undefined;
  readonly age_stamp: 'atime' | 'ctime' | 'mtime';
  readonly size?: string | undefined;
  readonly mode?: Value | undefined;
  readonly exact_mode: boolean;
}

const UNITS = {
  age: { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 },
  size: { b: 1, k: 2 ** 10, m: 2 ** 20, g: 2 ** 30, t: 2 ** 40 },
} as const;

/** Tests everything that a file's description can tell: all but its content. `now` is the host's time. */
export function fileFilter(criteria: Criteria, now: number, signal: AbortSignal): (info: FileInfo) => Promise<boolean> {
  const { file_type: type, mode, use_regex } = criteria;
  const included = nameFilter(criteria.patterns, use_regex, signal);
  const excluded = nameFilter(criteria.excludes ?? [], use_regex, signal);
  const oldEnough = threshold('age', criteria.age);
  const largeEnough = threshold('size', criteria.size);
  if (mode && typeof mode !== 'string') {
    throw new ModuleFailure(`argument 'mode' is not a string and conversion is not allowed, value is of type int`);
  }
  const bits = mode ? resolveMode(mode, { path: '', type: 'file', mode: 0 }, 0) : undefined;
  return async (info) => {
    const name = basename(info.path);
    return (
      (criteria.hidden || !name.startsWith('.')) &&
      (type === 'any' || type === info.type) &&
      (criteria.patterns.length === 0 || (await included(name))) &&
      !(await excluded(name)) &&
      oldEnough(now - info[criteria.age_stamp]) &&
      (info.type !== 'file' || largeEnough(info.size)) &&
      (bits === undefined || (criteria.exact_mode ? info.mode === bits : (info.mode & bits) !== 0))
    );
  };
}

/** As in Ansible, a broken pattern is an error only once a name is put to it. */
function nameFilter(
  patterns: readonly string[],
  regular: boolean,
  signal: AbortSignal,
): (name: string) => Promise<boolean> {
  if (!regular) {
    const wildcards = patterns.map(wildcardRegExp);
    return async (name) => wildcards.some((wildcard) => wildcard.test(name));
  }
  const compiled: InterruptiblePattern[] = [];
  return async (name) => {
    for (const [at, source] of patterns.entries()) {
      compiled[at] ??= compilePattern(source).interruptible(signal);
      if (await compiled[at].match(name)) return true;
    }
    return false;
  };
}

/** `2d` means at least two days, and `-2d` at most. */
function threshold(name: keyof typeof UNITS, text: string | undefined): (amount: number) => boolean {
  if (text === undefined) return () => true;
  const units: Readonly<Record<string, number>> = UNITS[name];
  const [, digits, unit] = /^(-?\d+)([a-z])?$/.exec(text.toLowerCase()) ?? [];
  const limit = Number(digits) * (unit === undefined ? 1 : Number(units[unit]));
  if (Number.isNaN(limit)) throw new ModuleFailure(`failed to process ${name}`, { [name]: text });
  return (amount) => (limit < 0 ? amount <= -limit : amount >= limit);
}
