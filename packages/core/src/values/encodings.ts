import { fault } from './fault.ts';
import { repr } from './repr.ts';
import { decodeText, encodeText } from './text.ts';

interface Codec {
  encode(text: string): Buffer;
  decode(bytes: Buffer): string;
  /** Characters that it cannot hold. */
  readonly beyond?: RegExp;
}

const named = (encoding: BufferEncoding): Codec => ({
  encode: (text) => Buffer.from(text, encoding),
  decode: (bytes) => bytes.toString(encoding),
});
const UTF_8: Codec = { encode: encodeText, decode: decodeText };
const LATIN_1: Codec = { ...named('latin1'), beyond: /[^\0-\xff]/gu };
const UTF_16_BE: Codec = {
  encode: (text) => Buffer.from(text, 'utf16le').swap16(),
  decode: (bytes) => Buffer.from(bytes).swap16().toString('utf16le'),
};

/** Other bytes are kept as invalid ones. */
function decodeAscii(bytes: Buffer): string {
  return bytes.toString('latin1').replace(/[\x80-\xff]/g, (byte) => decodeText(Buffer.from(byte, 'latin1')));
}

const CODECS = new Map<string, Codec>([
  ['utf8', UTF_8],
  ['ascii', { ...LATIN_1, decode: decodeAscii, beyond: /[^\0-\x7f]/gu }],
  ['latin1', LATIN_1],
  ['iso88591', LATIN_1],
  ['utf16le', named('utf16le')],
  ['utf16be', UTF_16_BE],
  [
    'utf16',
    {
      encode: (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
      decode: (bytes) =>
        (bytes[0] === 0xfe && bytes[1] === 0xff ? UTF_16_BE.decode(bytes) : bytes.toString('utf16le')).replace(
          /^\ufeff/,
          '',
        ),
    },
  ],
]);

function codecOf(encoding: string): Codec {
  const codec = CODECS.get(encoding.toLowerCase().replace(/[-_ ]/g, ''));
  if (!codec) throw fault(`unknown or unsupported encoding: ${encoding}`);
  return codec;
}

const SURROGATE = /\p{Surrogate}/gu;

/** For what cannot take text that holds invalid bytes. */
export function expectUnicode(text: string): string {
  if (text.search(SURROGATE) >= 0) throw fault('The text holds bytes that are not valid UTF-8');
  return text;
}

/** Python's ways with what a codec cannot take. */
function mended(text: string, faulty: RegExp, errors: string, replacement: string, problem: string): string {
  return text.replace(faulty, (character) => {
    if (errors === 'ignore' || errors === 'replace') return errors === 'ignore' ? '' : replacement;
    if (errors === 'surrogateescape' && /[\udc80-\udcff]/u.test(character)) return character;
    throw fault(`${problem} ${repr(character)}`);
  });
}

/** Python's `str.encode`, for UTF-8, UTF-16, ASCII and Latin-1. */
export function encodeAs(text: string, encoding: string, errors = 'strict'): Buffer {
  const { encode, beyond = SURROGATE } = codecOf(encoding);
  // UTF-16 has no place for a single byte.
  const policy = errors === 'surrogateescape' && /16/.test(encoding) ? 'strict' : errors;
  return encode(mended(text, beyond, policy, '?', `'${encoding}' codec can't encode character`));
}

/** Python's `bytes.decode`. */
export function decodeStrictly(bytes: Buffer, encoding: string, errors = 'strict'): string {
  if (errors === 'replace' && codecOf(encoding) === UTF_8) return bytes.toString();
  return mended(decodeAs(bytes, encoding), SURROGATE, errors, '\ufffd', `'${encoding}' codec can't decode byte`);
}

/** Invalid bytes are kept, as Ansible keeps them. */
export function decodeAs(bytes: Buffer, encoding: string): string {
  const whole = /16/.test(encoding) ? bytes.length & ~1 : bytes.length;
  const odd = bytes.subarray(whole);
  if (odd.some((byte) => byte < 0x80)) throw fault(`'${encoding}' codec can't decode the last byte: truncated data`);
  const text = codecOf(encoding).decode(bytes.subarray(0, whole));
  // Half of a pair in UTF-16 is kept only as bytes that are not ASCII.
  if (/16/.test(encoding) && text.match(SURROGATE)?.some((half) => (half.charCodeAt(0) & 0x80) === 0))
    throw fault(`'${encoding}' codec can't decode bytes: illegal UTF-16 surrogate`);
  return text + decodeText(odd);
}
