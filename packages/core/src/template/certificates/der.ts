/** One element of ASN.1's DER encoding. */
export interface Element {
  readonly tag: number;
  readonly content: Buffer;
  /** The whole of it, with its tag and length. */
  readonly encoded: Buffer;
}

/** The elements that follow one another in `bytes`. */
export function elementsIn(bytes: Buffer | undefined): Element[] {
  const elements: Element[] = [];
  for (let at = 0; bytes && at < bytes.length; ) {
    const [tag, size] = [bytes.readUInt8(at), bytes.readUInt8(at + 1)];
    const extra = size > 0x7f ? size - 0x80 : 0;
    const start = at + 2 + extra;
    const end = start + (extra > 0 ? bytes.readUIntBE(at + 2, extra) : size);
    elements.push({ tag, content: bytes.subarray(start, end), encoded: bytes.subarray(at, end) });
    at = end;
  }
  return elements;
}

export function childrenOf(element: Element | undefined): Element[] {
  return elementsIn(element?.content);
}

/** An object identifier, with dots. */
export function identifierOf(element: Element | undefined): string {
  const numbers: bigint[] = [];
  let number = 0n;
  for (const byte of element?.content ?? []) {
    number = number * 128n + BigInt(byte & 0x7f);
    if (byte > 0x7f) continue;
    const first = number < 80n ? number / 40n : 2n;
    numbers.push(...(numbers.length === 0 ? [first, number - first * 40n] : [number]));
    number = 0n;
  }
  return numbers.join('.');
}

export function integerOf(bytes: Buffer | undefined): bigint {
  return BigInt(`0x0${bytes?.toString('hex') ?? ''}`);
}
