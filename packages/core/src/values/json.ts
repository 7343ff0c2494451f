import { compare } from './compare.ts';
import { fault } from './fault.ts';
import { checkLimit } from './limits.ts';
import { floatText, toInt } from './number.ts';
import { toStr, typeName } from './repr.ts';
import { type Dict, Float, PyObject, Tuple, type Value } from './value.ts';

export interface JsonOptions {
  readonly indent?: number | string | undefined;
  readonly sortKeys?: boolean | undefined;
  /** True unless set. */
  readonly ensureAscii?: boolean | undefined;
  /** Between members, and after a key. */
  readonly separators?: readonly [string, string] | undefined;
  /** Never fails: what JSON has no form for is written as its text, and keys are sorted as text. */
  readonly lenient?: boolean | undefined;
}

/** Python's `json.dumps`, byte for byte. */
export function toJson(value: Value, options: JsonOptions = {}): string {
  const step = typeof options.indent === 'number' ? ' '.repeat(Math.max(0, options.indent)) : options.indent;
  const [comma, colon] = options.separators ?? [step === undefined ? ', ' : ',', ': '];
  const quote = options.ensureAscii === false ? JSON.stringify : quoteAscii;

  const write = (each: Value, margin: string): string => {
    if (typeof each === 'string') return quote(each);
    if (each instanceof PyObject) return write(options.lenient && !each.toData ? toStr(each) : dataOf(each), margin);
    if (each instanceof Tuple) return write([...each.items], margin);
    const inner = margin + (step ?? '');
    const wrap = (parts: string[]): string => (parts.length === 0 ? '' : inner + parts.join(comma + inner) + margin);
    if (Array.isArray(each)) return `[${wrap(each.map((item) => write(item, inner)))}]`;
    if (!(each instanceof Map)) return scalarText(each);
    const entries = options.lenient ? Array.from(each, withTextKey) : [...each];
    if (options.sortKeys) entries.sort(([a], [b]) => compare(a, b));
    return `{${wrap(entries.map(([key, member]) => quote(jsonKey(key)) + colon + write(member, inner)))}}`;
  };
  return write(value, step === undefined ? '' : '\n');
}

function withTextKey([key, member]: [Value, Value]): [Value, Value] {
  return [key instanceof Tuple || key instanceof PyObject ? toStr(key) : jsonKey(key), member];
}

function dataOf(object: PyObject): Value {
  if (object.toData === undefined) throw fault(`Object of type ${object.typeName} is not JSON serializable`, object);
  return object.toData();
}

function quoteAscii(text: string): string {
  return JSON.stringify(text).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function scalarText(value: null | boolean | number | bigint | Float): string {
  if (!(value instanceof Float)) return String(value);
  return Number.isFinite(value.value) ? floatText(value.value) : String(value.value);
}

export function jsonKey(key: Value): string {
  if (typeof key === 'string') return key;
  if (typeof key !== 'object' || key === null || key instanceof Float) return scalarText(key);
  throw fault(`keys must be str, int, float, bool or None, not ${typeName(key)}`, key);
}

/** Told where each member of a container starts, as an offset into the text. */
export type JsonObserver = (container: Dict | Value[], key: Value, offset: number) => void;

/** Python's `json.loads`: integers stay exact, floats stay floats and keys keep their order. */
export function fromJson(text: string, observe?: JsonObserver): Value {
  return new JsonReader(text, observe).document();
}

const NUMBER = /-?(?:0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?/y;
const STRING_STOP = /["\\\0-\x1f]/g;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;
const WORDS: readonly (readonly [string, Value])[] = [
  ['true', true],
  ['false', false],
  ['null', null],
  ['NaN', new Float(Number.NaN)],
  ['Infinity', new Float(Infinity)],
  ['-Infinity', new Float(-Infinity)],
];

class JsonReader {
  private at = 0;

  constructor(
    private readonly text: string,
    private readonly observe: JsonObserver | undefined,
  ) {}

  document(): Value {
    const value = this.value(0);
    if (this.peek() !== undefined) this.fail('Extra data');
    return value;
  }

  private value(depth: number): Value {
    checkLimit('nesting', depth, 'The nesting of this JSON');
    const first = this.peek();
    if (first === '"') return this.string();
    if (first === '{') return this.dict(depth + 1);
    if (first === '[') return this.list(depth + 1);
    return this.number() ?? this.word();
  }

  private dict(depth: number): Dict {
    const dict: Dict = new Map();
    this.members('}', () => {
      if (this.peek() !== '"') this.fail('Expecting property name enclosed in double quotes');
      const key = this.string();
      if (!this.skip(':')) this.fail("Expecting ':' delimiter");
      this.peek();
      this.observe?.(dict, key, this.at);
      dict.set(key, this.value(depth));
    });
    return dict;
  }

  private list(depth: number): Value[] {
    const list: Value[] = [];
    this.members(']', () => {
      this.peek();
      this.observe?.(list, list.length, this.at);
      list.push(this.value(depth));
    });
    return list;
  }

  private members(close: string, readMember: () => void): void {
    this.at++;
    if (this.skip(close)) return;
    do readMember();
    while (this.skip(','));
    if (!this.skip(close)) this.fail("Expecting ',' delimiter");
  }

  private string(): string {
    const start = this.at++;
    for (let escaped = false; ; escaped = true) {
      STRING_STOP.lastIndex = this.at;
      const stop = STRING_STOP.exec(this.text) ?? this.fail('Unterminated string starting at', start);
      this.at = stop.index + 1;
      if (stop[0] === '"')
        return escaped ? JSON.parse(this.text.slice(start, this.at)) : this.text.slice(start + 1, stop.index);
      ESCAPE.lastIndex = stop.index;
      if (!ESCAPE.test(this.text))
        this.fail(stop[0] === '\\' ? 'Invalid \\escape' : 'Invalid control character at', stop.index);
      this.at = ESCAPE.lastIndex;
    }
  }

  private number(): Value | undefined {
    NUMBER.lastIndex = this.at;
    const [digits, fraction, exponent] = NUMBER.exec(this.text) ?? [];
    if (digits === undefined) return undefined;
    this.at += digits.length;
    if (fraction || exponent) return new Float(Number(digits));
    return digits.length < 16 ? Number(digits) + 0 : toInt(BigInt(digits));
  }

  private word(): Value {
    const [word, value] = WORDS.find(([each]) => this.text.startsWith(each, this.at)) ?? this.fail('Expecting value');
    this.at += word.length;
    return value;
  }

  /** The next character that is not whitespace. */
  private peek(): string | undefined {
    let next = this.text[this.at];
    while (next === ' ' || next === '\n' || next === '\t' || next === '\r') next = this.text[++this.at];
    return next;
  }

  private skip(character: string): boolean {
    if (this.peek() !== character) return false;
    this.at++;
    return true;
  }

  private fail(problem: string, at = this.at): never {
    const lines = this.text.slice(0, at).split('\n');
    throw fault(`${problem}: line ${lines.length} column ${(lines.at(-1)?.length ?? 0) + 1} (char ${at})`);
  }
}
