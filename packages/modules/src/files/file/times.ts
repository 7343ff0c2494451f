import { type Host, ModuleFailure } from '@understudy/core';
import { READ_ONLY } from '../../shared/commands.ts';

/** Seconds since the epoch, or `now`. A time that is left out stays as it is. */
export interface RequestedTimes {
  readonly mtime?: number | 'now' | undefined;
  readonly atime?: number | 'now' | undefined;
}

interface Times {
  readonly mtime: number;
  readonly atime: number;
}

interface TimeParams {
  readonly modification_time?: string;
  readonly modification_time_format: string;
  readonly access_time?: string;
  readonly access_time_format: string;
}

/** The times to set, or undefined if they are right. `now` never is, however coarse the clock. */
export function planTimes(current: Times, requested: RequestedTimes, now: number): Times | undefined {
  const choose = (name: keyof Times): number => {
    const time = requested[name];
    return time === 'now' ? now : (time ?? current[name]);
  };
  const times = { mtime: choose('mtime'), atime: choose('atime') };
  if (requested.mtime === 'now' || requested.atime === 'now') return times;
  return times.mtime === current.mtime && times.atime === current.atime ? undefined : times;
}

export async function requestedTimes(host: Host, params: TimeParams, byDefault: string): Promise<RequestedTimes> {
  const [mtime, atime] = await Promise.all([
    readTime(host, params.modification_time ?? byDefault, params.modification_time_format),
    readTime(host, params.access_time ?? byDefault, params.access_time_format),
  ]);
  return { mtime, atime };
}

async function readTime(host: Host, text: string, format: string): Promise<number | 'now' | undefined> {
  if (text === 'preserve') return undefined;
  if (text === 'now') return text;
  const time = parseLocalTime(text, format);
  if (time === undefined) {
    const reason = `time data '${text}' does not match format '${format}'`;
    throw new ModuleFailure(`Error while obtaining timestamp for time ${text} using format ${format}: ${reason}`);
  }
  // Only the host knows its zone. A `date` without -d is a Mac's, which is the controller itself.
  const { rc, stdout } = await host.run(['date', '-d', time, '+%s'], READ_ONLY);
  return rc === 0 ? Number(stdout) : new Date(time.replace(' ', 'T')).getTime() / 1000;
}

const FIELDS: Readonly<Record<string, string>> = {
  Y: '\\d{4}',
  y: '\\d\\d',
  m: '1[0-2]|0?[1-9]',
  b: '[a-z]{3}',
  B: '[a-z]{3,9}',
  d: '3[01]|[12]\\d|0?[1-9]',
  H: '2[0-3]|[01]?\\d',
  M: '[0-5]?\\d',
  S: '6[01]|[0-5]?\\d',
  // These are read and play no part, as in Python's `mktime`.
  a: '[a-z]{3}',
  A: '[a-z]{6,9}',
  f: '\\d{1,6}',
  z: 'Z|[-+]\\d\\d:?\\d\\d',
  Z: '[a-z]{3,5}',
};
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

/** Reads a time by a `strptime` format, and writes it as `date -d` takes it. */
export function parseLocalTime(text: string, format: string): string | undefined {
  const source = format.replace(/%(.)|(\s+)|[^\w]/gs, (whole, field?: string, space?: string) => {
    if (space) return '\\s+';
    if (field === undefined || field === '%') return `\\${whole[0]}`;
    if (FIELDS[field] === undefined) throw new ModuleFailure(`${whole} is not supported in the time format ${format}`);
    return `(?<${field}>${FIELDS[field]})`;
  });
  const fields = new RegExp(`^${source}$`, 'i').exec(text)?.groups;
  if (fields === undefined) return undefined;
  const { Y, y, m = '1', b, B, d = '1', H = '0', M = '0', S = '0' } = fields;
  const monthName = (b ?? B)?.slice(0, 3).toLowerCase();
  const month = monthName === undefined ? m : String(MONTHS.indexOf(monthName) + 1);
  const year = Y ?? (y === undefined ? 1900 : Number(y) + (Number(y) < 69 ? 2000 : 1900));
  const two = (digits: string): string => digits.padStart(2, '0');
  return month === '0' ? undefined : `${year}-${two(month)}-${two(d)} ${two(H)}:${two(M)}:${two(S)}`;
}
