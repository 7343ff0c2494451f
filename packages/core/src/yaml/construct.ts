import { isAlias, isScalar, isSeq, type ParsedNode, type Scalar, type YAMLMap, type YAMLSeq } from 'yaml';
import { messageOf } from '../errors/error.ts';
import { storedKey } from '../values/compare.ts';
import { checkLimit } from '../values/limits.ts';
import { UnsafeText, VaultedText } from '../values/marked.ts';
import { toStr } from '../values/repr.ts';
import { type Dict, isDict, Tuple, type Value } from '../values/value.ts';
import { placementOf, type SourceText } from './origins.ts';
import { syntaxError } from './parse.ts';
import { implicitType, SCALAR_READERS } from './scalars.ts';

const STANDARD_TAG = 'tag:yaml.org,2002:';

export interface ConstructOptions {
  /** Told of duplicate keys. */
  readonly warn?: ((message: string) => void) | undefined;
  /** Reads as plain PyYAML does: without trying JSON first, where `1e3` is a number, and without Ansible's tags. */
  readonly plain?: boolean;
}

/** Builds the value of one document from its nodes, as Ansible's loader would. */
export class Constructor {
  /** `size` counts the values that an alias stands for, since aliases of aliases can multiply without end. */
  private readonly anchors = new Map<string, { value: Value; size: number }>();
  private size = 0;

  constructor(
    private readonly source: SourceText,
    private readonly options: ConstructOptions,
  ) {}

  value(node: ParsedNode | null, insideUnsafe = false): Value {
    if (node === null) return null;
    if (isAlias(node)) {
      const anchor = this.anchors.get(node.source) ?? this.fail(`found undefined alias '${node.source}'`, node);
      this.size += anchor.size;
      checkLimit('yamlValues', this.size, 'The number of values in this YAML, with its aliases expanded,');
      return insideUnsafe ? markUnsafe(anchor.value) : anchor.value;
    }
    if (this.options.plain && /^!./.test(node.tag ?? '')) this.unknownTag(node.tag, node);
    const before = this.size++;
    const unsafe = insideUnsafe || node.tag === '!unsafe';
    const value = isScalar(node) ? this.scalar(node, unsafe) : this.collection(node, unsafe);
    if (node.anchor) this.anchors.set(node.anchor, { value, size: this.size - before });
    return value;
  }

  private scalar(node: Scalar.Parsed, unsafe: boolean): Value {
    const text = this.textOf(node);
    if (node.tag === '!unsafe') return new UnsafeText(text);
    if (node.tag === '!vault' || node.tag === '!vault-encrypted')
      return new VaultedText(text, this.source.originAt(node.range[0]));
    const type = typeOf(node);
    if (type === 'str') return unsafe ? new UnsafeText(text) : text;
    const read = SCALAR_READERS.get(type) ?? this.unknownTag(node.tag ?? STANDARD_TAG + type, node);
    let value: Value | undefined;
    try {
      value = read(text);
    } catch (error) {
      this.fail(messageOf(error), node);
    }
    return value === undefined ? this.fail(`'${text}' is not a valid ${type}`, node) : value;
  }

  /** The library ends a block scalar with a newline even where the file has none. */
  private textOf({ type, source, range }: Scalar.Parsed): string {
    const { text } = this.source;
    const unended = range[1] >= text.length && type?.startsWith('BLOCK') && !/\n *$/.test(text.slice(range[0]));
    return unended ? source.replace(/\n$/, '') : source;
  }

  private collection(node: YAMLMap.Parsed | YAMLSeq.Parsed, unsafe: boolean): Value {
    const value = isSeq(node) ? this.list(node, unsafe) : this.dict(node, unsafe);
    const type = node.tag?.replace(STANDARD_TAG, '');
    if (type === undefined || ['!', '!unsafe', 'map', 'seq', 'python/dict'].includes(type)) return value;
    if (type === 'set' && isDict(value)) return [...value.keys()];
    if ((type === 'omap' || type === 'pairs') && Array.isArray(value) && value.every(isDict)) {
      return value.flatMap((pair) => Array.from(pair, (entry) => new Tuple(entry)));
    }
    return this.unknownTag(node.tag, node);
  }

  private list(node: YAMLSeq.Parsed, unsafe: boolean): Value[] {
    const list: Value[] = [];
    const { members } = placementOf(list, this.source, node.range[0]);
    for (const item of node.items) {
      members.set(list.length, item.range?.[0] ?? node.range[0]);
      list.push(this.value(item, unsafe));
    }
    return list;
  }

  private dict(node: YAMLMap.Parsed, unsafe: boolean): Dict {
    const own: Dict = new Map();
    const members = new Map<Value, number>();
    const bases: Dict[] = [];
    const offset = node.range?.[0] ?? 0;
    for (const { key: keyNode, value: valueNode } of node.items) {
      if (isScalar(keyNode) && keyNode.source === '<<' && typeOf(keyNode) === 'merge') {
        bases.push(...this.mergeBases(this.value(valueNode, unsafe), keyNode));
        continue;
      }
      const key = storedKey(own, this.key(keyNode));
      if (own.has(key)) this.warnOfDuplicate(key, offset);
      own.set(key, this.value(valueNode, unsafe));
      members.set(key, (valueNode ?? keyNode).range[0]);
    }
    const dict = bases.length === 0 ? own : new Map([...bases, own].flatMap((each) => [...each]));
    placementOf(dict, this.source, offset, members);
    return dict;
  }

  private key(node: ParsedNode): Value {
    if (isScalar(node) && node.source === '=') return '=';
    const key = this.value(node);
    if (Array.isArray(key) || isDict(key))
      this.fail('found unacceptable key (a list or a mapping cannot be a key)', node);
    return key instanceof UnsafeText ? key.text : key;
  }

  /** In the order to apply them: of several, the first wins. */
  private mergeBases(value: Value, node: ParsedNode): Dict[] {
    const bases = Array.isArray(value) ? value.toReversed() : [value];
    return bases.every(isDict) ? bases : this.fail('expected a mapping or list of mappings for merging', node);
  }

  private warnOfDuplicate(key: Value, offset: number): void {
    const { file, line, column } = this.source.originAt(offset);
    this.options.warn?.(
      `While constructing a mapping from ${file}, line ${line}, column ${column}, found a duplicate dict key (${toStr(key)}). Using last defined value only.`,
    );
  }

  private unknownTag(tag: string | undefined, node: ParsedNode): never {
    return this.fail(`could not determine a constructor for the tag '${tag}'`, node);
  }

  private fail(problem: string, node: ParsedNode): never {
    throw syntaxError(problem, this.source, node.range[0]);
  }
}

function typeOf({ tag, type, source }: Scalar.Parsed): string {
  if (tag === undefined) return type === 'PLAIN' || type === undefined ? implicitType(source) : 'str';
  return tag === '!' ? implicitType(source) : tag.replace(STANDARD_TAG, '');
}

function markUnsafe(value: Value): Value {
  if (typeof value === 'string') return new UnsafeText(value);
  if (Array.isArray(value)) return value.map(markUnsafe);
  return isDict(value) ? new Map(Array.from(value, ([key, member]) => [key, markUnsafe(member)])) : value;
}
