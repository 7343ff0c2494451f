import { domainToASCII } from 'node:url';
import { identifierNamed, ModuleFailure, parseNetwork } from '@understudy/core';
import { embed, identifier, type Node, sequence, set, TAG_CLASSES, tagged, universal, wrapped } from './asn1.ts';

/** A part of a distinguished name, such as `CN` and its value. */
export type Attribute = readonly [type: string, value: string];

const PRINTABLE = /^[\w '()+,./:=?-]*$/;

/** In the kind of string that RFC 5280 gives to its type. */
export function attribute([type, value]: Attribute): Node {
  const isOneOf = (...names: string[]): boolean =>
    names.some((name) => identifierNamed(name) === identifierNamed(type));
  const length = Buffer.byteLength(value);
  if (isOneOf('C', 'jurisdictionC') && length !== 2)
    throw new ModuleFailure('Country name must be a 2 character country code');
  if (isOneOf('CN') && length > 64)
    throw new ModuleFailure(`Attribute's length must be >= 1 and <= 64, but it was ${length}`);
  const kind = isOneOf('C', 'jurisdictionC', 'serialNumber', 'dnQualifier')
    ? 'printable'
    : isOneOf('emailAddress', 'DC')
      ? 'ia5'
      : 'utf8';
  const fits = { printable: PRINTABLE.test(value) && !value.includes('_'), ia5: isAscii(value), utf8: true }[kind];
  if (!fits) throw new ModuleFailure(`The value of ${type} has characters that it may not have: ${value}`);
  return sequence(identifier(type), universal(kind, value));
}

export function distinguished(attributes: readonly Attribute[]): Node {
  return sequence(...attributes.map((each) => set(attribute(each))));
}

/** Reads `TYPE=value`. */
export function splitAttribute(text: string): Attribute {
  const [, type, value = ''] = /^ *([\w.]+) *= *(.*)$/s.exec(text) ?? [];
  if (type === undefined) throw new ModuleFailure(`cannot start part in "${text}"`);
  return [type, value];
}

/** Reads `CN=a,O=b` with the escapes of RFC 4514, or `/CN=a/O=b`. The last part comes first in DER. */
function parseDistinguished(text: string): Node {
  const parts = text.trimStart().match(/^\s*\//.test(text) ? /(?:\\.|[^\\/])+/gs : /(?:\\.|[^\\,])+/gs) ?? [];
  const unescaped = (value: string): string =>
    value.startsWith('#')
      ? parseHex(value.slice(1)).toString()
      : value.replace(/((?:\\[\da-f]{2})+)|\\(.)/gis, (_, hex?: string, plain = '') =>
          hex ? parseHex(hex.replaceAll('\\', '')).toString() : plain,
        );
  return distinguished(
    parts
      .map(splitAttribute)
      .map(([type, value]): Attribute => [type, unescaped(value)])
      .reverse(),
  );
}

/** Colons may stand between the bytes. */
export function parseHex(text: string): Buffer {
  const digits = text.replaceAll(':', '');
  if (digits.length % 2) throw new ModuleFailure('Odd-length string');
  if (/[^\da-f]/i.test(digits)) throw new ModuleFailure('Non-hexadecimal digit found');
  return Buffer.from(digits, 'hex');
}

function isAscii(text: string): boolean {
  return Buffer.byteLength(text) === text.length;
}

function asciiDomain(domain: string): string {
  return domain.replace(/[^.]+/g, (label) => (isAscii(label) ? label : domainToASCII(label) || label));
}

function ascii(tag: number, text: string): Node {
  if (!isAscii(text)) throw new ModuleFailure('it has characters that are not ASCII');
  return tagged(tag, Buffer.from(text));
}

function address(text: string): Node {
  const network = parseNetwork(text);
  const hasMask = text.includes('/');
  if (!network)
    throw new ModuleFailure(`'${text}' does not appear to be an IPv4 or IPv6 ${hasMask ? 'network' : 'address'}`);
  if (network.address !== network.first) throw new ModuleFailure(`${text} has host bits set`);
  const numbers = hasMask ? [network.address, (1n << BigInt(network.bits)) - network.size] : [network.address];
  return tagged(7, parseHex(numbers.map((number) => number.toString(16).padStart(network.bits / 4, '0')).join('')));
}

/** Reads `OID;` and then DER in hexadecimal, or text as OpenSSL's configuration has it: `[EXPLICIT:0,]UTF8:text`. */
function otherName(text: string): Node {
  const [, type = '', value = ''] = /^([^;]*);(.*)$/s.exec(text) ?? [];
  const named = (node: Node): Node => wrapped(0, [identifier(type), wrapped(0, [node])]);
  if (/^[\da-f]{1,2}(?::[\da-f]{1,2})*$/i.test(value)) return named(embed(parseHex(value.replace(/\b(\w)\b/g, '0$1'))));
  const [, tagging, number, letter, content] = /^(?:(IM|EX)PLICIT:(\d+)([UAPC])?,)?UTF8:(.*)$/s.exec(value) ?? [];
  if (content === undefined)
    throw new ModuleFailure('it must be "OID;" and then bytes in hexadecimal, or "UTF8:" and text');
  const tagClass = (Object.keys(TAG_CLASSES) as (keyof typeof TAG_CLASSES)[]).find((each) => each === letter);
  if (tagging === undefined) return named(universal('utf8', content));
  if (tagging === 'EX' && tagClass !== 'U')
    return named(wrapped(Number(number), [universal('utf8', content)], tagClass));
  return named(tagged(Number(number), Buffer.from(content), tagClass));
}

const GENERAL_NAMES = new Map<string, (text: string) => Node>([
  ['otherName', otherName],
  ['email', (text) => ascii(1, text.replace(/(?<=@).*/s, asciiDomain))],
  ['DNS', (text) => ascii(2, asciiDomain(text))],
  ['dirName', (text) => wrapped(4, [parseDistinguished(text)])],
  [
    'URI',
    (text) =>
      ascii(
        6,
        text.replace(/(?<=^[^/]*\/\/(?:[^/@]*@)?)[^/:?#@]+(?=[/:?#]|$)(?![^/]*@)/, (host) =>
          asciiDomain(host.toLowerCase()),
        ),
      ),
  ],
  ['IP', address],
  ['RID', (text) => tagged(8, Buffer.from(identifier(text).valueBlock.toBER()))],
]);

/** Reads a name such as `DNS:example.test` or `IP:10.0.0.1`. `what` says where it stands, for a message. */
export function generalName(name: string, what: string): Node {
  const [, kind = '', text = ''] = /^([^:]*):(.*)$/s.exec(name) ?? [];
  const parse = GENERAL_NAMES.get(kind);
  const guess = name.includes(':') ? 'potentially unsupported by cryptography backend' : 'forgot "DNS:" prefix?';
  if (!parse) throw new ModuleFailure(`Cannot parse ${what} "${name}" (${guess})`);
  return explaining(`Cannot parse ${what} "${name}"`, () => parse(text));
}

/** Puts these words before the message of a failure. */
export function explaining<T>(words: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof ModuleFailure ? new ModuleFailure(`${words}: ${error.message}`, {}, error.hint) : error;
  }
}
