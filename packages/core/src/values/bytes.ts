import { fault } from './fault.ts';
import { hexEscape, repr, toStr, typeName } from './repr.ts';
import { decodeText } from './text.ts';
import { type Operator, PyObject, type Value } from './value.ts';

/** Python's `bytes`. */
export class Bytes extends PyObject {
  readonly typeName = 'bytes';

  constructor(readonly buffer: Buffer) {
    super();
  }

  repr(): string {
    return `b${repr(this.buffer.toString('latin1')).replace(/[^\0-\x7f]/g, hexEscape)}`;
  }

  override equals(other: Value): boolean {
    return this.compare(other) === 0;
  }

  override compare(other: Value): number | undefined {
    return other instanceof Bytes ? this.buffer.compare(other.buffer) : undefined;
  }

  override operate(operator: Operator, other: Value): Value | undefined {
    return operator === '+' && other instanceof Bytes
      ? new Bytes(Buffer.concat([this.buffer, other.buffer]))
      : undefined;
  }

  override iterate(): Value[] {
    return [...this.buffer];
  }

  override contains(item: Value): boolean {
    if (item instanceof Bytes) return this.buffer.includes(item.buffer);
    const byte = typeof item === 'boolean' ? Number(item) : item;
    if (typeof byte === 'number' && byte >= 0 && byte < 256) return this.buffer.includes(byte);
    throw fault(`a bytes-like object is required, not '${typeName(item)}'`, item);
  }

  override toData(): string {
    return decodeText(this.buffer);
  }
}

/** As Ansible's own plugins read text: bytes are decoded, where Jinja's print them as `b'...'`. */
export function toText(value: Value): string {
  return value instanceof Bytes ? value.toData() : toStr(value);
}
