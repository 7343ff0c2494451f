import { fault } from './fault.ts';
import { formatValue } from './format-spec.ts';
import { type Int, scaleAndRound, toInt } from './number.ts';
import { Float } from './value.ts';

/** Each unit is 1024 of the one before. */
const PREFIXES = ['B', 'K', 'M', 'G', 'T', 'P', 'E', 'Z', 'Y'];

/** A size such as `1.5K` or `10 MB`, in bytes; or with `isBits`, one such as `10Mb`, in bits. */
export function parseSize(
  text: string,
  options: { readonly defaultUnit?: string | undefined; readonly isBits?: boolean } = {},
): Int {
  const [, digits = '', unit = options.defaultUnit ?? 'B'] = /^\s*(\d*\.?\d*)\s*([A-Za-z]+)?/.exec(text) ?? [];
  const power = PREFIXES.indexOf(unit.charAt(0).toUpperCase());
  const [letter, word] = options.isBits ? ['b', 'bit'] : ['B', 'byte'];
  const fits = unit.length === 1 || unit[1] === letter || unit.toLowerCase().includes(word);
  if (!/\d/.test(digits) || power < 0 || !fits) throw fault(`'${text}' is not a size`);
  return toInt(scaleAndRound(Number(digits) * 1024 ** power, 0));
}

/** A size as in `1.50 KB`. */
export function formatSize(
  size: number,
  options: { readonly unit?: string | undefined; readonly isBits?: boolean } = {},
): string {
  const { unit, isBits } = options;
  const power = Math.max(
    0,
    PREFIXES.findLastIndex((prefix, index) =>
      unit === undefined ? size >= 1024 ** index : unit.toUpperCase() === prefix,
    ),
  );
  const suffix = power === 0 ? (isBits ? 'bits' : 'Bytes') : PREFIXES[power] + (isBits ? 'b' : 'B');
  return `${formatValue(new Float(size / 1024 ** power), '.2f')} ${suffix}`;
}
