/** A reading of some clock. */
export interface CivilTime {
  /** Its UTC fields are the reading. */
  readonly clock: Date;
  readonly microsecond?: number;
  /** Minutes east of UTC, when the zone is known. */
  readonly offset: number | undefined;
  readonly zoneName?: string | undefined;
}

export const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);
export const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');

/** Directives that stand for others, in the C locale. */
const SHORTHANDS: Readonly<Record<string, string>> = {
  c: '%a %b %e %H:%M:%S %Y',
  D: '%m/%d/%y',
  F: '%Y-%m-%d',
  h: '%b',
  n: '\n',
  r: '%I:%M:%S %p',
  R: '%H:%M',
  t: '\t',
  T: '%H:%M:%S',
  x: '%m/%d/%y',
  X: '%H:%M:%S',
};

const DAY_MS = 86_400_000;

export const isoWeekday = (date: Date): number => date.getUTCDay() || 7;
const dayOfYear = (date: Date): number =>
  Math.floor((date.getTime() - new Date(0).setUTCFullYear(date.getUTCFullYear())) / DAY_MS);
const hour12 = (date: Date): number => date.getUTCHours() % 12 || 12;
/** The Thursday of a week decides its ISO year and number. */
const thursday = (date: Date): Date => new Date(date.getTime() + (4 - isoWeekday(date)) * DAY_MS);

/** Each gives the number, its width, and its filler when that is not a zero. */
const NUMBERS: Readonly<Record<string, (date: Date) => readonly [number, number, string?]>> = {
  C: (date) => [Math.floor(date.getUTCFullYear() / 100), 2],
  d: (date) => [date.getUTCDate(), 2],
  e: (date) => [date.getUTCDate(), 2, ' '],
  g: (date) => [thursday(date).getUTCFullYear() % 100, 2],
  G: (date) => [thursday(date).getUTCFullYear(), 1],
  H: (date) => [date.getUTCHours(), 2],
  I: (date) => [hour12(date), 2],
  j: (date) => [dayOfYear(date) + 1, 3],
  k: (date) => [date.getUTCHours(), 2, ' '],
  l: (date) => [hour12(date), 2, ' '],
  m: (date) => [date.getUTCMonth() + 1, 2],
  M: (date) => [date.getUTCMinutes(), 2],
  S: (date) => [date.getUTCSeconds(), 2],
  u: (date) => [isoWeekday(date), 1],
  U: (date) => [Math.floor((dayOfYear(date) + 7 - date.getUTCDay()) / 7), 2],
  V: (date) => [Math.floor(dayOfYear(thursday(date)) / 7) + 1, 2],
  w: (date) => [date.getUTCDay(), 1],
  W: (date) => [Math.floor((dayOfYear(date) + 8 - isoWeekday(date)) / 7), 2],
  y: (date) => [date.getUTCFullYear() % 100, 2],
  Y: (date) => [date.getUTCFullYear(), 1],
};

const WORDS: Readonly<Record<string, (time: CivilTime) => string | undefined>> = {
  '%': () => '%',
  a: ({ clock }) => WEEKDAYS[clock.getUTCDay()]?.slice(0, 3),
  A: ({ clock }) => WEEKDAYS[clock.getUTCDay()],
  b: ({ clock }) => MONTHS[clock.getUTCMonth()]?.slice(0, 3),
  B: ({ clock }) => MONTHS[clock.getUTCMonth()],
  f: ({ microsecond }) => microsecond?.toString().padStart(6, '0'),
  p: ({ clock }) => (clock.getUTCHours() < 12 ? 'AM' : 'PM'),
  P: ({ clock }) => (clock.getUTCHours() < 12 ? 'am' : 'pm'),
  // The C library reads the clock as local time, whatever its zone.
  s: ({ clock }) => String(Math.floor(new Date(clock.toISOString().slice(0, -1)).getTime() / 1000)),
  z: ({ offset }) => offsetText(offset),
  Z: ({ offset, zoneName }) => zoneName ?? (offset === 0 ? 'UTC' : offsetText(offset).replace(/(...)(..)/, 'UTC$1:$2')),
};

function offsetText(offset: number | undefined): string {
  if (offset === undefined) return '';
  const minutes = Math.abs(offset);
  return (offset < 0 ? '-' : '+') + String(Math.floor(minutes / 60) * 100 + (minutes % 60)).padStart(4, '0');
}

/** The GNU C library's `strftime` in the C locale, which is what Python calls on Linux. */
export function strftime(format: string, time: CivilTime): string {
  return format.replace(/%([-_0^]?)(.)/g, (whole, flag: string, letter: string) => {
    const [number, width = 0, filler = '0'] = NUMBERS[letter]?.(time.clock) ?? [];
    if (number !== undefined)
      return String(number).padStart(flag === '-' ? 0 : width, { _: ' ', 0: '0' }[flag] ?? filler);
    const shorthand = SHORTHANDS[letter];
    const text = shorthand === undefined ? WORDS[letter]?.(time) : strftime(shorthand, time);
    return (flag === '^' ? text?.toUpperCase() : text) ?? whole;
  });
}
