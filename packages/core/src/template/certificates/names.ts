import { decodeAs } from '../../values/encodings.ts';
import { Network } from '../addresses/network.ts';
import { childrenOf, type Element, identifierOf, integerOf } from './der.ts';
import { longName, shortName } from './identifiers.ts';

const BMP_STRING = 0x1e;

export function nameOf(identifier: Element | undefined): string {
  return longName(identifierOf(identifier));
}

/** The parts of a subject or an issuer, in order. */
export function distinguishedName(name: Element | undefined): [string, string][] {
  return childrenOf(name)
    .flatMap(childrenOf)
    .map(childrenOf)
    .map(([type, value]) => [
      nameOf(type),
      value ? decodeAs(value.content, value.tag === BMP_STRING ? 'utf-16-be' : 'utf-8') : '',
    ]);
}

export const colonHex = (bytes: Buffer): string => bytes.toString('hex').replace(/..(?!$)/g, '$&:');

/** An alternative name, as in `DNS:example.test`. */
export function generalName(name: Element): string {
  const { tag, content } = name;
  const kind = tag & 0x1f;
  const textual = { 1: 'email', 2: 'DNS', 6: 'URI' }[kind];
  if (textual) return `${textual}:${content}`;
  if (kind === 7) return `IP:${addressIn(content)}`;
  if (kind === 8) return `RID:${identifierOf(name)}`;
  const [first, second] = childrenOf(name);
  if (kind === 0 && second) return `otherName:${identifierOf(first)};${colonHex(second.content)}`;
  const escaped = (value: string): string => value.replace(/[\\,+<>;"]|^[ #]| $/g, '\\$&');
  return `dirName:${distinguishedName(first)
    .reverse()
    .map(([part, value]) => `${shortName(part)}=${escaped(value)}`)
    .join(',')}`;
}

/** In a constraint on names, a mask follows the address. */
function addressIn(bytes: Buffer): string {
  const size = bytes.length <= 8 ? 4 : 16;
  const { ip } = new Network(size === 4 ? 4 : 6, integerOf(bytes.subarray(0, size)));
  return bytes.length === size ? ip : `${ip}/${integerOf(bytes.subarray(size)).toString(2).replaceAll('0', '').length}`;
}
