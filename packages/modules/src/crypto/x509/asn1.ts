import { type Element, identifierNamed, ModuleFailure } from '@understudy/core';
import * as asn1 from 'asn1js';

// Short words for the values that certificates are made of. asn1js encodes them.

export type Node = asn1.BaseBlock;

export const TAG_CLASSES = { U: 1, A: 2, C: 3, P: 4 } as const;
type TagClass = keyof typeof TAG_CLASSES;

export function encode(node: Node): Buffer {
  return Buffer.from(node.toBER());
}

/** A value that is in DER already. */
export function embed(encoded: Buffer): Node {
  const { offset, result } = asn1.fromBER(encoded);
  if (offset !== encoded.length) throw new ModuleFailure('it is not one value in DER');
  return result;
}

/** The name of a subject or an issuer, byte for byte as another document has it. */
export function sameName(name: Element | undefined): Node {
  return name ? embed(name.encoded) : sequence();
}

export function sequence(...value: Node[]): Node {
  return new asn1.Sequence({ value });
}

/** DER wants the members of a set in the order of their bytes. */
export function inSetOrder(members: readonly Node[]): Node[] {
  return members.toSorted((a, b) => Buffer.compare(encode(a), encode(b)));
}

export function set(...members: Node[]): Node {
  return new asn1.Set({ value: inSetOrder(members) });
}

export function integer(value: bigint | number): Node {
  return asn1.Integer.fromBigInt(value);
}

/** A boolean that is false by default, and so is left out unless it is true. */
export function flag(value: boolean): Node[] {
  return value ? [new asn1.Boolean({ value })] : [];
}

export function octets(valueHex: Buffer): Node {
  return new asn1.OctetString({ valueHex });
}

export function identifier(name: string): Node {
  const value = identifierNamed(name);
  if (value === undefined)
    throw new ModuleFailure(`Cannot find OID for "${name}"`, {}, 'A rare one can be given by its numbers.');
  return new asn1.ObjectIdentifier({ value });
}

/** Bytes under a tag, by default one that means something only in its place. */
export function tagged(tagNumber: number, valueHex: Buffer, tagClass: TagClass = 'C'): Node {
  return new asn1.Primitive({ idBlock: { tagClass: TAG_CLASSES[tagClass], tagNumber }, valueHex });
}

/** Values under such a tag. */
export function wrapped(tagNumber: number, value: Node[], tagClass: TagClass = 'C'): Node {
  return new asn1.Constructed({ idBlock: { tagClass: TAG_CLASSES[tagClass], tagNumber }, value });
}

/** The content of a bit string in which these bits are set: how many of the last byte's are unused, then the bytes. */
export function namedBits(positions: readonly number[]): Buffer {
  const last = Math.max(-1, ...positions);
  const bytes = Buffer.alloc((last >> 3) + 1);
  for (const at of positions) bytes[at >> 3] = bytes.readUInt8(at >> 3) | (0x80 >> (at & 7));
  return Buffer.concat([Buffer.of(7 - (last & 7)), bytes]);
}

/** The numbers of the universal tags that have no function here. */
export const TAGS = {
  bitString: 3,
  null: 5,
  utf8: 12,
  printable: 19,
  ia5: 22,
  utcTime: 23,
  generalizedTime: 24,
} as const;

export function universal(tag: keyof typeof TAGS, content: Buffer | string = ''): Node {
  return tagged(TAGS[tag], Buffer.from(content), 'U');
}

export function toPem(label: string, node: Node): string {
  return `-----BEGIN ${label}-----\n${encode(node)
    .toString('base64')
    .replace(/.{1,64}/g, '$&\n')}-----END ${label}-----\n`;
}
