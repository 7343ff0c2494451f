import { ModuleFailure } from '@understudy/core';
import { type Node, universal } from './asn1.ts';

const RELATIVE = /^([+-])(?=.)(?:(\d+)w)?(?:(\d+)d)?(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s?)?$/i;
const SECONDS = [7 * 86_400, 86_400, 3600, 60, 1];
const ABSOLUTE = /^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)?(Z|[+-]\d{4})$/;

/** Reads `+30d12h` or `20300101000000Z`, and gives the latter form. */
export function parseTime(text: string, parameter: string, now: number): string {
  const isRelative = /^[+-]/.test(text);
  const time = new Date(isRelative ? now + offsetOf(text) * 1000 : absolute(text));
  if (!(time.getUTCFullYear() <= 9999))
    throw new ModuleFailure(`The ${isRelative ? 'timespec' : 'time spec'} "${text}" for ${parameter} is invalid`);
  return time.toISOString().replace(/[-:T]|\.\d+/g, '');
}

function offsetOf(text: string): number {
  const [, sign, ...counts] = RELATIVE.exec(text) ?? [];
  const seconds = SECONDS.reduce((total, unit, at) => total + unit * Number(counts[at] ?? 0), 0);
  return sign === undefined ? Number.NaN : sign === '-' ? -seconds : seconds;
}

function absolute(text: string): number {
  const [, year, month, day, hour, minute, second = '00', zone = ''] = ABSOLUTE.exec(text) ?? [];
  // JavaScript would take the 30th of February for a day in March.
  const isInCalendar = new Date(`${year}-${month}-${day}`).getUTCDate() === Number(day);
  return isInCalendar
    ? Date.parse(`${year}-${month}-${day}T${hour}:${minute}:${second}${zone.replace(/\d\d$/, ':$&')}`)
    : Number.NaN;
}

/** RFC 5280 wants a year in two digits for as long as that is clear. */
export function encodeTime(time: string): Node {
  return time < '2050' ? universal('utcTime', time.slice(2)) : universal('generalizedTime', time);
}
