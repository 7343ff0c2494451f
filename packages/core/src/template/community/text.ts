import { fault } from '../../values/fault.ts';
import { expectText } from '../../values/signature.ts';
import { encodeText } from '../../values/text.ts';
import type { Value } from '../../values/value.ts';
import { type Context, contextual, type PluginTable, pure } from '../context.ts';
import { generator } from '../filters/random.ts';
import { expectChoice } from './operands.ts';

const CRC32_POLYNOMIAL = 0xedb8_8320;
const MAC_BYTES = 6;
/** The bounds of the draw are the collection's own, so that a seed gives the address that a host already has. */
const [LOWEST_DRAW, HIGHEST_DRAW] = [68_719_476_736n, 1_099_511_627_775n];

/** zlib has this only from Node 20.15. */
function crc32(text: Value): string {
  let remainder = ~0;
  for (const byte of encodeText(expectText(text))) {
    remainder ^= byte;
    for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (remainder & 1 ? CRC32_POLYNOMIAL : 0);
  }
  return (~remainder >>> 0).toString(16);
}

function randomMac(context: Context, prefix: Value, seed?: Value): string {
  const given = expectText(prefix).toLowerCase().split(':');
  if (given.length >= MAC_BYTES || !given.every((byte) => /^[\da-f]{2}/.test(byte)))
    throw fault(`random_mac needs one to five bytes in hexadecimal, such as 52:54:00, not '${given.join(':')}'`);
  const draw = LOWEST_DRAW + generator(context, seed).below(HIGHEST_DRAW - LOWEST_DRAW + 1n);
  return [...given, ...(draw.toString(16).match(/../g) ?? [])].slice(0, MAC_BYTES).join(':');
}

export const TEXT_FILTERS: PluginTable = {
  crc32: pure('value', crc32),
  random_mac: contextual('value seed?', randomMac),
  unicode_normalize: pure('data form?', (text, form = 'NFC') =>
    expectText(text).normalize(expectChoice(form, ['NFC', 'NFD', 'NFKC', 'NFKD'], 'The form')),
  ),
};
