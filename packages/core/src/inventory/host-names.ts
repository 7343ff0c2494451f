import { isIPv6 } from 'node:net';
import { UnderstudyError } from '../errors/error.ts';

/** The most hosts that one name with ranges may stand for. */
export const MAX_RANGE_HOSTS = 100_000;

const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
const RANGE = /\[([^[\]]*:[^[\]]*)\]/;

/** Takes `:port` off a name. The colons of ranges and of IPv6 addresses are not that. */
export function splitPort(entry: string): { name: string; port: number | undefined } {
  const [, bracketed, bracketedPort] = /^\[(.+)\]:(\d+)$/.exec(entry) ?? [];
  if (bracketed !== undefined && !/^(\d*:\d+|[a-z]:[a-z])(:\d+)?$/i.test(bracketed)) {
    return { name: bracketed, port: Number(bracketedPort) };
  }
  const [, name, port] = /^((?:[^:[\]]|\[[^\]]*\])+):(\d+)$/.exec(entry) ?? [];
  return name === undefined || isIPv6(entry) ? { name: entry, port: undefined } : { name, port: Number(port) };
}

/** `web[01:03]` is web01, web02 and web03. A range may have letters, and a step as its third part. */
export function expandRanges(name: string): string[] {
  const match = RANGE.exec(name);
  if (!match && name.includes('['))
    throw new UnderstudyError('parse', `'${name}' has a '[' that starts no range such as [1:9]`);
  if (!match) return [name];
  const head = name.slice(0, match.index);
  const tails = expandRanges(name.slice(match.index + match[0].length));
  const members = rangeMembers(match[1] ?? '', Math.floor(MAX_RANGE_HOSTS / Math.max(1, tails.length)));
  return members.flatMap((member) => tails.map((tail) => head + member + tail));
}

function rangeMembers(range: string, limit: number): string[] {
  const [first, last = '', stepText = '1', ...extra] = range.split(':');
  const begin = first || '0';
  const refuse = (cause: string): UnderstudyError => new UnderstudyError('parse', `host range [${range}] ${cause}`);
  if (extra.length > 0 || !/^[1-9]\d*$/.test(stepText)) throw refuse('must be begin:end or begin:end:step');
  if (last === '') throw refuse('must specify end value');

  const isPadded = begin.length > 1 && begin.startsWith('0');
  if (isPadded && begin.length !== last.length) throw refuse('must specify equal-length begin and end formats');
  const isLetters = /^[a-z]$/i.test(begin) && /^[a-z]$/i.test(last);
  if (!isLetters && !/^\d+$/.test(begin + last)) throw refuse('must have numbers or single letters');

  const [from, to] = isLetters ? [LETTERS.indexOf(begin), LETTERS.indexOf(last)] : [Number(begin), Number(last)];
  if (isLetters && from > to) throw refuse('must have begin <= end');
  const step = Number(stepText);
  const length = Math.max(0, Math.floor((to - from) / step) + 1);
  if (length > limit)
    throw new UnderstudyError('limit', `host range [${range}] makes more than ${MAX_RANGE_HOSTS} hosts`);
  const spell = (n: number): string =>
    isLetters ? LETTERS.charAt(n) : String(n).padStart(isPadded ? begin.length : 0, '0');
  return Array.from({ length }, (_, index) => spell(from + index * step));
}
