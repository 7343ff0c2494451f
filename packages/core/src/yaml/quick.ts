import { LIMITS } from '../values/limits.ts';
import type { Dict, Value } from '../values/value.ts';
import { placementOf, type SourceText } from './origins.ts';
import { implicitType, SCALAR_READERS } from './scalars.ts';

/**
 * Reads the plain YAML that most playbooks are, several times faster than the library and in a fraction of its memory.
 * At the first thing that is not plain (a tag, an anchor, a tab, a scalar that goes on in the next line, any mistake)
 * it gives undefined, and the library reads the file. A property test holds the two to the same values and places.
 */
export function readQuickly(source: SourceText): Value | undefined {
  if (UNUSUAL_CHARACTER.test(source.text) || !source.text.endsWith('\n')) return undefined;
  try {
    return new QuickReader(source).document();
  } catch {
    return undefined;
  }
}

const UNUSUAL_CHARACTER = /[^\n -~\u00a1-\u2027\u202a-\ufefe]/;
const EMPTY_LINES = /(?: *(?:#.*)?\n)*/y;
const LINE_END = /(?: +#.*| *)\n/y;
const SPACES = / */y;
const KEY = /(?:\w[\w./-]{0,200}|'[^'\n]{0,200}'|"[^"\\\n]{0,200}"):(?=[ \n])/y;
const PLAIN = /(?:[^ \n\-?:,[\]{}#&*!|>'"%@`]|-(?=[^ \n]))(?:[^ \n:]+|:(?=[^ \n])| +(?=[^ \n#]))*/y;
const PLAIN_IN_FLOW = /[\w./$](?:[^ \n,[\]{}:#?]+| +(?=[^ \n,[\]{}:#?]))*/y;
const SINGLE_QUOTED = /'[^'\n]*(?:''[^'\n]*)*'/y;
const DOUBLE_QUOTED = /"[^"\\\n]*(?:\\["\\nt][^"\\\n]*)*"/y;
const BLOCK_HEADER = /[|>]-?/y;

/** Made once: it is thrown for many files, and a stack trace costs more than reading one. */
const NOT_PLAIN = new Error('not plain YAML');

class QuickReader {
  private readonly text: string;
  private at = 0;
  /** The column of the content at `at`; -1 at the end of the text. */
  private column = 0;
  private depth = 0;

  constructor(private readonly source: SourceText) {
    this.text = source.text;
  }

  document(): Value {
    this.toContent();
    if (this.column === 0 && this.text.startsWith('---', this.at)) {
      this.at += 3;
      this.endLine();
    }
    if (this.column < 0) return null;
    const value = this.isAtDash() ? this.list() : this.dict();
    return this.column < 0 ? value : giveUp();
  }

  /** What starts here, inside a collection whose own column is `outer`. */
  private node(outer: number): Value {
    if (this.isAtDash()) return this.list();
    KEY.lastIndex = this.at;
    return KEY.test(this.text) ? this.dict() : this.leaf(outer);
  }

  private list(): Value[] {
    const list: Value[] = [];
    const { column } = this;
    const members = this.open(list);
    while (this.column === column && this.isAtDash()) {
      this.at++;
      this.column += 1 + (this.take(SPACES)?.length ?? 0);
      members.set(list.length, this.at);
      list.push(this.node(column));
    }
    return this.close(list, column);
  }

  private dict(): Dict {
    const dict: Dict = new Map();
    const { column } = this;
    const members = this.open(dict);
    while (this.column === column) {
      const key = this.key(dict);
      members.set(key, this.at);
      if (this.take(LINE_END) === undefined) {
        this.take(SPACES);
        members.set(key, this.at);
        dict.set(key, this.leaf(column));
        continue;
      }
      this.toContent();
      const isNested = this.column > column || (this.column === column && this.isAtDash());
      if (isNested) members.set(key, this.at);
      dict.set(key, isNested ? this.node(column) : null);
    }
    return this.close(dict, column);
  }

  private key(dict: Dict): string {
    const written = (this.take(KEY) ?? giveUp()).slice(0, -1);
    const isQuoted = written.startsWith('"') || written.startsWith("'");
    const key = isQuoted ? written.slice(1, -1) : written;
    return dict.has(key) || (!isQuoted && implicitType(key) !== 'str') ? giveUp() : key;
  }

  /** A scalar or a flow collection, and the rest of its line. */
  private leaf(outer: number): Value {
    const header = this.take(BLOCK_HEADER);
    if (header !== undefined) return this.blockScalar(header, outer);
    const value = this.inLine(PLAIN);
    this.endLine();
    return value;
  }

  private inLine(plain: RegExp): Value {
    const first = this.text[this.at];
    if (first === '[' || first === '{') return this.flow(first === '[' ? [] : new Map());
    if (first === "'") return (this.take(SINGLE_QUOTED) ?? giveUp()).slice(1, -1).replaceAll("''", "'");
    if (first === '"') return JSON.parse(this.take(DOUBLE_QUOTED) ?? giveUp());
    const text = this.take(plain) ?? giveUp();
    const value = (SCALAR_READERS.get(implicitType(text)) ?? giveUp())(text);
    return value === undefined ? giveUp() : value;
  }

  private flow(collection: Value[] | Dict): Value {
    const closer = Array.isArray(collection) ? ']' : '}';
    const members = this.open(collection);
    for (let mark = this.text[this.at++]; mark !== closer; mark = this.text[this.at++]) {
      this.take(SPACES);
      if (this.text[this.at] === closer) continue;
      const key = Array.isArray(collection) ? collection.length : this.key(collection);
      this.take(SPACES);
      members.set(key, this.at);
      const value = this.inLine(PLAIN_IN_FLOW);
      if (Array.isArray(collection)) collection.push(value);
      else collection.set(key, value);
      this.take(SPACES);
      if (this.text[this.at] !== ',' && this.text[this.at] !== closer) giveUp();
    }
    this.depth--;
    return collection;
  }

  private blockScalar(header: string, outer: number): string {
    if (this.take(LINE_END) === undefined) giveUp();
    const indent = this.text.slice(this.at, this.at + 500).search(/[^ ]/);
    if (indent <= outer || this.text[this.at + indent] === '\n') giveUp();
    const lines = this.take(linesIndentedBy(indent)) ?? giveUp();
    if (/^ +$/m.test(lines) || /^ +\n/.test(this.text.slice(this.at, this.at + 500))) giveUp();
    this.toContent();

    const literal = lines
      .split('\n')
      .map((line) => line.slice(indent))
      .join('\n')
      .replace(/\n+$/, header.endsWith('-') ? '' : '\n');
    return header.startsWith('|')
      ? literal
      : literal.replace(/^([^ \n].*)\n(\n*)(?=[^ \n])/gm, (_, line, empty) => line + (empty || ' '));
  }

  private open(collection: Value[] | Dict): Map<Value, number> {
    if (++this.depth > LIMITS.nesting / 4) giveUp();
    return placementOf(collection, this.source, this.at).members;
  }

  private close<Collection>(collection: Collection, column: number): Collection {
    this.depth--;
    return this.column > column ? giveUp() : collection;
  }

  private isAtDash(): boolean {
    return this.text.startsWith('- ', this.at);
  }

  private endLine(): void {
    if (this.take(LINE_END) === undefined) giveUp();
    this.toContent();
  }

  /** From the start of a line to the next character that means something. */
  private toContent(): void {
    this.take(EMPTY_LINES);
    const indent = this.take(SPACES)?.length ?? 0;
    this.column = this.at < this.text.length ? indent : -1;
  }

  private take(pattern: RegExp): string | undefined {
    const start = this.at;
    pattern.lastIndex = start;
    if (!pattern.test(this.text)) return undefined;
    this.at = pattern.lastIndex;
    return this.text.slice(start, this.at);
  }
}

function linesIndentedBy(indent: number): RegExp {
  return new RegExp(`(?:(?: {${indent}}.*)?\\n)+`, 'y');
}

function giveUp(): never {
  throw NOT_PLAIN;
}
