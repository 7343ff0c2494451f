import type { Value } from '../values/value.ts';
import { emitScalar, LINE_BREAK } from './emit-scalar.ts';
import { type CollectionNode, type Node, type RepresentOptions, represent } from './represent.ts';
import { Writer } from './writer.ts';

/** The arguments of PyYAML's `dump`, with its defaults, except that `allowUnicode` is true unless set. */
export interface DumpOptions extends RepresentOptions {
  readonly indent?: number | undefined;
  readonly width?: number | undefined;
  readonly explicitStart?: boolean | undefined;
  readonly explicitEnd?: boolean | undefined;
  readonly allowUnicode?: boolean | undefined;
}

const LONGEST_SIMPLE_KEY = 128;

/** The text that PyYAML writes through libyaml, byte for byte. */
export function dumpYaml(value: Value, options: DumpOptions = {}): string {
  const { indent = 2, width = 80 } = options;
  const step = indent >= 2 && indent <= 9 ? indent : 2;
  const out = new Writer(step, width < 0 ? Infinity : width > step * 2 ? width : 80);
  if (options.explicitStart) out.word('---');
  new Emitter(out, options.allowUnicode ?? true).node(represent(value, options), false, 'item');
  out.align();
  // A block scalar that keeps its blank lines needs a marker after it.
  return options.explicitEnd || out.text.endsWith('\n\n') ? `${out.text}...\n` : out.text;
}

/** `value` follows `key:` on its line; `item` follows `-`, `?` or a lone `:`. */
type Role = 'item' | 'key' | 'value';

class Emitter {
  private readonly written = new Set<Node>();

  constructor(
    private readonly out: Writer,
    private readonly allowUnicode: boolean,
  ) {}

  node(node: Node, inFlow: boolean, role: Role): void {
    if (node.kind === 'scalar') emitScalar(this.out, node, { inFlow, isKey: role === 'key' }, this.allowUnicode);
    else if (this.written.has(node)) this.out.word(`*${node.anchor}`);
    else this.collection(node, inFlow, role);
  }

  private collection(node: CollectionNode, inFlow: boolean, role: Role): void {
    this.written.add(node);
    if (node.anchor) this.out.word(`&${node.anchor}`);
    if (inFlow || node.flow || node.items.length === 0) this.flow(node);
    // A list that is the value of a key sits at the key's own indentation.
    else if (node.kind === 'list' && role === 'value') this.block(node);
    else this.out.nested(true, () => this.block(node));
  }

  private block(node: CollectionNode): void {
    for (const [item, value] of membersOf(node)) {
      this.out.align();
      if (value && isSimpleKey(item)) this.simplePair(item, value, false);
      else {
        this.out.bullet(value ? '?' : '-');
        this.node(item, false, 'item');
        if (!value) continue;
        this.out.align();
        this.out.bullet(':');
        this.node(value, false, 'item');
      }
    }
  }

  private flow(node: CollectionNode): void {
    const { out } = this;
    out.open(node.kind === 'list' ? '[' : '{');
    out.nested(false, () => {
      for (const [index, [item, value]] of membersOf(node).entries()) {
        if (index > 0) out.write(',');
        if (out.isPastWidth) out.align();
        if (value) this.flowPair(item, value);
        else this.node(item, true, 'item');
      }
    });
    out.write(node.kind === 'list' ? ']' : '}');
  }

  private flowPair(key: Node, value: Node): void {
    if (isSimpleKey(key)) this.simplePair(key, value, true);
    else {
      this.out.word('?');
      this.node(key, true, 'item');
      if (this.out.isPastWidth) this.out.align();
      this.out.word(':');
      this.node(value, true, 'item');
    }
  }

  private simplePair(key: Node, value: Node, inFlow: boolean): void {
    this.node(key, inFlow, 'key');
    this.out.write(':');
    this.node(value, inFlow, 'value');
  }
}

/** A list's items alone, or a dict's keys with their values. */
function membersOf({ kind, items }: CollectionNode): (readonly [Node, Node?])[] {
  if (kind === 'list') return items.map((item) => [item]);
  return items.flatMap((key, index) => (index % 2 === 0 ? [[key, items[index + 1]] as const] : []));
}

function isSimpleKey(node: Node): boolean {
  if (node.kind !== 'scalar') return node.items.length === 0;
  return !LINE_BREAK.test(node.text) && Buffer.byteLength(node.text) <= LONGEST_SIMPLE_KEY;
}
