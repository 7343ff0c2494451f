import { decodeText, encodeText, ModuleFailure } from '@understudy/core';

/** Text to and from the bytes of one encoding. */
export interface Codec {
  decode(bytes: Buffer): string;
  encode(text: string): Buffer;
  /** Where decoded text first stands for bytes that are not in this encoding, or -1. */
  firstInvalid(text: string): number;
}

const UTF8: Codec = { decode: decodeText, encode: encodeText, firstInvalid: (text) => text.search(/\p{Surrogate}/u) };

/** The codec for one of Python's names of encodings. UTF-8 keeps invalid bytes as they are. */
export async function codecFor(name: string): Promise<Codec> {
  if (/^utf[-_]?8$/i.test(name)) return UTF8;
  const { default: iconv } = await import('iconv-lite');
  const signed = /^utf[-_]?8[-_]sig$/i.test(name);
  const encoding = signed ? 'utf8' : name;
  if (!iconv.encodingExists(encoding)) throw new ModuleFailure(`unknown encoding: ${name}`);
  const stripBOM = signed || /^utf[-_]?(16|32)$/i.test(name);
  const decode = (bytes: Buffer): string => iconv.decode(bytes, encoding, { stripBOM });
  const encode = (text: string): Buffer => {
    const bytes = iconv.encode(text, encoding, { addBOM: stripBOM });
    // The library writes a question mark for a character that the encoding lacks.
    if (decode(bytes) !== text) throw new ModuleFailure(`'${name}' codec can't encode all of the text`);
    return bytes;
  };
  return { decode, encode, firstInvalid: (text) => text.indexOf('\ufffd') };
}
