import { hasCode } from '../errors/error.ts';
import { Bytes } from '../values/bytes.ts';
import { compare } from '../values/compare.ts';
import { DateTime } from '../values/datetime.ts';
import { fault } from '../values/fault.ts';
import { Secret, VaultedText } from '../values/marked.ts';
import { floatText } from '../values/number.ts';
import { type Dict, Float, PyObject, sequenceItems, type Value } from '../values/value.ts';
import { implicitType } from './scalars.ts';

export type ScalarStyle = '' | "'" | '"' | '|' | '>';

export interface ScalarNode {
  readonly kind: 'scalar';
  readonly text: string;
  /** The style asked for; empty for "the plainest that works". */
  readonly style: ScalarStyle;
  /** Whether the text keeps its type without a tag when it is unquoted, and when it is quoted. */
  readonly readsPlain: boolean;
  readonly readsQuoted: boolean;
  readonly tag?: string;
}

export interface CollectionNode {
  readonly kind: 'list' | 'dict';
  /** For a dict, keys and values by turns. */
  readonly items: Node[];
  flow: boolean;
  /** Set when the collection occurs more than once. */
  anchor?: string;
}

export type Node = ScalarNode | CollectionNode;

export interface RepresentOptions {
  /** True unless set. */
  readonly sortKeys?: boolean | undefined;
  /** Null writes in flow style only those collections that hold no other. False unless set. */
  readonly defaultFlowStyle?: boolean | null | undefined;
  readonly defaultStyle?: ScalarStyle | undefined;
}

/** Turns a value into the nodes that PyYAML would write for it. */
export function represent(
  root: Value,
  { sortKeys = true, defaultFlowStyle = false, defaultStyle = '' }: RepresentOptions,
): Node {
  const seen = new Map<Value, CollectionNode>();
  let anchors = 0;

  const visit = (value: Value): Node => {
    const items = value instanceof Map ? entriesOf(value, sortKeys).flat(1) : sequenceItems(value);
    if (items === undefined) return leaf(value, defaultStyle) ?? visit(dataOf(value));
    const known = seen.get(value);
    if (known) {
      known.anchor ??= `id${String(++anchors).padStart(3, '0')}`;
      return known;
    }
    const node: CollectionNode = { kind: value instanceof Map ? 'dict' : 'list', items: [], flow: false };
    seen.set(value, node);
    for (const item of items) node.items.push(visit(item));
    node.flow = defaultFlowStyle ?? node.items.every((item) => item.kind === 'scalar' && item.style === '');
    return node;
  };
  return visit(root);
}

/** Keys that cannot be ordered stay as they are. */
function entriesOf(dict: Dict, sortKeys: boolean): [Value, Value][] {
  try {
    return sortKeys ? [...dict].sort(([a], [b]) => compare(a, b)) : [...dict];
  } catch (error) {
    if (hasCode(error, 'template')) return [...dict];
    throw error;
  }
}

function dataOf(value: Value): Value {
  if (value instanceof PyObject && value.toData) return value.toData();
  throw fault('cannot represent an object', value);
}

function leaf(value: Value, style: ScalarStyle): ScalarNode | undefined {
  const typed = (text: string): ScalarNode => ({ kind: 'scalar', text, style, readsPlain: true, readsQuoted: false });
  const tagged = (tag: string, text: string): ScalarNode => ({ ...typed(text), style: '|', tag });
  if (typeof value === 'string')
    return { ...typed(value), readsPlain: implicitType(value) === 'str', readsQuoted: true };
  if (typeof value !== 'object' || value === null) return typed(String(value));
  if (value instanceof Float)
    return typed(
      floatText(value.value)
        .replace(/inf|nan/, '.$&')
        .replace(/^(-?\d+)e/, '$1.0e'),
    );
  if (value instanceof DateTime) return typed(value.str());
  if (value instanceof VaultedText || value instanceof Secret) return tagged('!vault', value.ciphertext);
  return value instanceof Bytes
    ? tagged('!!binary', value.buffer.toString('base64').replace(/.{1,76}/g, '$&\n'))
    : undefined;
}
