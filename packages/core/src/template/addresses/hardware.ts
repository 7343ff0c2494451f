import { fault } from '../../values/fault.ts';
import { toStr } from '../../values/repr.ts';
import type { Value } from '../../values/value.ts';
import { fields } from './network.ts';

/** A MAC address in any of the usual notations. */
export function parseMac(value: Value): bigint | undefined {
  // Eleven or twelve digits are read as hexadecimal.
  if (/^(\d{1,10}|\d{13,15})$/.test(toStr(value)))
    return Number(toStr(value)) < 2 ** 48 ? BigInt(toStr(value)) : undefined;
  const groups = toStr(value).split(/[:.-]/);
  const width = 12 / groups.length;
  const isValid =
    [1, 2, 3, 6].includes(groups.length) && groups.every((group) => /^[\da-f]+$/i.test(group) && group.length <= width);
  if (
    !isValid ||
    (groups.length === 2 && !/^\w{5,6}:\w{5,6}$/.test(toStr(value))) ||
    (groups.length === 1 && toStr(value).length < 11)
  )
    return undefined;
  return BigInt(`0x${groups.map((group) => group.padStart(width, '0')).join('')}`);
}

function grouped(mac: bigint, count: number, separator: string, padded = true): string {
  return fields(mac, count, 48 / count)
    .map((group) => group.toString(16).padStart(padded ? 12 / count : 0, '0'))
    .join(separator);
}

const dashed = (mac: bigint): string => grouped(mac, 6, '-').toUpperCase();
const postgres = (mac: bigint): string => grouped(mac, 2, ':');

const NOTATIONS = new Map<string, (mac: bigint) => Value>([
  ['bare', (mac) => grouped(mac, 1, '').toUpperCase()],
  ['bool', () => true],
  ['cisco', (mac) => grouped(mac, 3, '.')],
  ['eui48', dashed],
  ['int', Number],
  ['linux', (mac) => grouped(mac, 6, ':')],
  ['pgsql', postgres],
  ['postgresql', postgres],
  ['psql', postgres],
  ['unix', (mac) => grouped(mac, 6, ':', false)],
  ['win', dashed],
]);

export function hwaddr(value: Value, given?: Value): Value {
  const query = given ?? '';
  const [mac, notation] = [parseMac(value), NOTATIONS.get(toStr(query))];
  if (mac === undefined && (query === '' || query === 'bool')) return null;
  if (query === '') return toStr(value);
  if (mac === undefined) throw fault(`hwaddr: not a hardware address: ${toStr(value)}`);
  if (!notation) throw fault(`hwaddr: unknown filter type: ${toStr(query)}`);
  return notation(mac);
}
