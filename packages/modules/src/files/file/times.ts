import { type Host, ModuleFailure } from '@understudy/core';
import { LOOK } from '../../shared/commands.ts';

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

/** The times to set, or undefined if they are right. */
export function planTimes(current: Times, requested: RequestedTimes, now: number): Times | undefined {
  const choose = (name: keyof Times): number => {
    const time = requested[name];
    return time === 'now' ? now : (time ?? current[name]);
  };
  const times = { mtime: choose('mtime'), atime: choose('atime') };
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
  const { rc, stdout } = await host.run(['date', '-d', time, '+%s'], LOOK);
  return rc === 0 ? Number(stdout) : new Date(time.replace(' ', 'T')).getTime() / 1000;
}
