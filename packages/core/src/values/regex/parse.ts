import { UnderstudyError } from '../../errors/error.ts';
import { fault } from '../fault.ts';
import { checkLimit } from '../limits.ts';
import { CONTROL_ESCAPES } from '../strings.ts';
import { atBoundary, atEnd, atLastLineEnd, atLineEnd, atLineStart, atStart } from './assertions.ts';
import { CharacterSet, type CodeTest, casesOf, category, NEWLINE } from './characters.ts';
import { type Assertion, type Node, type Width, widthOf } from './tree.ts';

export interface PatternFlags {
  readonly ignoreCase?: boolean | undefined;
  readonly multiline?: boolean | undefined;
  readonly dotAll?: boolean | undefined;
  readonly verbose?: boolean | undefined;
  readonly ascii?: boolean | undefined;
  /** `\B` matches an empty text, as it does from Python 3.14. */
  readonly emptyIsNoBoundary?: boolean | undefined;
}

export interface ParsedPattern {
  readonly root: Node;
  readonly groupCount: number;
  readonly names: ReadonlyMap<string, number>;
}

/** Reads a pattern in the syntax of Python's `re`. */
export function parsePattern(source: string, flags: PatternFlags): ParsedPattern {
  return new Parser(source).pattern(flags);
}

const FLAG_NAMES: Readonly<Record<string, keyof PatternFlags>> = {
  i: 'ignoreCase',
  m: 'multiline',
  s: 'dotAll',
  x: 'verbose',
  a: 'ascii',
};
const GLOBAL_FLAGS = /\(\?([aimsux]+)\)/y;
const QUANTIFIER = /[*+?]|\{(\d+)\}|\{(\d*),(\d*)\}/y;
const EMPTY: Node = { kind: 'sequence', items: [] };

function withFlags(flags: PatternFlags, letters: string, on: boolean): PatternFlags {
  const changes = [...letters].flatMap((letter) => FLAG_NAMES[letter] ?? []).map((name) => [name, on]);
  return { ...flags, ...(letters.includes('u') && { ascii: false }), ...Object.fromEntries(changes) };
}

const setOf = (test: CodeTest): Node => ({ kind: 'set', set: new CharacterSet(test) });
const assertion = (holds: Assertion): Node => ({ kind: 'assertion', holds });

function range(low: number, high: number, { ignoreCase, ascii }: PatternFlags): CodeTest {
  if (!ignoreCase) return (code) => code >= low && code <= high;
  const own = low === high ? casesOf(low, ascii) : [];
  return (code) => casesOf(code, ascii).some((each) => (each >= low && each <= high) || own.includes(each));
}

function literal(code: number, flags: PatternFlags): Node {
  // Half of a surrogate pair must not match inside a whole one, as it would if it were compared as text.
  const isPlain = !flags.ignoreCase && (code < 0xd800 || code > 0xdfff);
  return isPlain ? { kind: 'text', text: String.fromCodePoint(code) } : setOf(range(code, code, flags));
}

function boundsOf([whole, exact, least, most]: RegExpExecArray): Width {
  if (exact !== undefined) return [Number(exact), Number(exact)];
  if (least !== undefined) return [Number(least), most ? Number(most) : Infinity];
  return [whole === '+' ? 1 : 0, whole === '?' ? 1 : Infinity];
}

class Parser {
  private at = 0;
  private depth = 0;
  private groupCount = 0;
  private readonly names = new Map<string, number>();
  /** The width of each group that has been closed. */
  private readonly widths = new Map<number, Width>();
  /** A conditional may name a group that comes after it. */
  private lastGroupNeeded = 0;
  /** Inside a look-behind, how many groups were opened before it. */
  private groupsBehind: number | undefined;

  constructor(private readonly source: string) {}

  pattern(given: PatternFlags): ParsedPattern {
    let flags = given;
    for (let match = this.take(GLOBAL_FLAGS); match; match = this.take(GLOBAL_FLAGS)) {
      flags = withFlags(flags, match[1] ?? '', true);
      this.skipComments(flags);
    }
    const root = this.alternatives(flags);
    if (this.at < this.source.length) this.fail('unbalanced parenthesis');
    if (this.lastGroupNeeded > this.groupCount) this.fail(`invalid group reference ${this.lastGroupNeeded}`);
    return { root, groupCount: this.groupCount, names: this.names };
  }

  private alternatives(flags: PatternFlags): Node {
    checkLimit('nesting', ++this.depth, 'The nesting of a regular expression');
    const items = [this.sequence(flags)];
    while (this.take(/\|/y)) items.push(this.sequence(flags));
    this.depth--;
    return items.length === 1 ? (items[0] ?? EMPTY) : { kind: 'alternatives', items };
  }

  private sequence(flags: PatternFlags): Node {
    const items: Node[] = [];
    for (this.skipComments(flags); !'|)'.includes(this.source.charAt(this.at)); this.skipComments(flags)) {
      const [last, item] = [items.at(-1), this.repeated(flags)];
      if (last?.kind === 'text' && item.kind === 'text') items.splice(-1, 1, { ...last, text: last.text + item.text });
      else items.push(item);
    }
    return items.length === 1 ? (items[0] ?? EMPTY) : { kind: 'sequence', items };
  }

  private skipComments(flags: PatternFlags): void {
    this.take(flags.verbose ? /(?:[ \t-\r]|#[^\n]*|\(\?#[^)]*\))*/y : /(?:\(\?#[^)]*\))*/y);
  }

  private repeated(flags: PatternFlags): Node {
    if (this.take(QUANTIFIER)) this.fail('nothing to repeat', this.at - 1);
    const isGroup = this.source[this.at] === '(';
    const body = this.atom(flags);
    this.skipComments(flags);
    const quantifier = this.take(QUANTIFIER);
    if (!quantifier) return body;
    if (body.kind === 'assertion' && !isGroup) this.fail('nothing to repeat', quantifier.index);
    const [least, most] = boundsOf(quantifier);
    if (least > most) this.fail('min repeat greater than max repeat', quantifier.index + 1);
    const mode = this.take(/[?+]/y)?.[0];
    if (this.take(QUANTIFIER)) this.fail('multiple repeat', this.at - 1);
    const repeat: Node = { kind: 'repeat', body, least, most, lazy: mode === '?' };
    // A possessive repeat gives nothing back: neither a round, nor a part of one.
    return mode === '+' ? { kind: 'atomic', body: { ...repeat, body: { kind: 'atomic', body } } } : repeat;
  }

  private atom(flags: PatternFlags): Node {
    if (this.take(/\(/y)) return this.parenthesis(flags);
    if (this.take(/\[/y)) return this.set(flags);
    if (this.take(/\\/y)) return this.escape(flags);
    if (this.take(/\./y)) return setOf((code) => flags.dotAll === true || code !== NEWLINE);
    if (this.take(/\^/y)) return assertion(flags.multiline ? atLineStart : atStart);
    if (this.take(/\$/y)) return assertion(flags.multiline ? atLineEnd : atLastLineEnd);
    return literal(this.next(), flags);
  }

  private parenthesis(flags: PatternFlags): Node {
    const start = this.at - 1;
    if (this.take(/\?[aimsux]+\)/y)) this.fail('global flags not at the start of the expression', start);
    const node = this.take(/\?/y) ? this.extension(flags) : this.group(flags);
    return this.take(/\)/y) ? node : this.fail('missing ), unterminated subpattern', start);
  }

  private group(flags: PatternFlags, name?: string): Node {
    const group = ++this.groupCount;
    if (name !== undefined) {
      if (!/^[A-Za-z_\x80-\uffff][\w\x80-\uffff]*$/.test(name)) this.fail(`bad character in group name '${name}'`);
      if (this.names.has(name)) this.fail(`redefinition of group name '${name}'`);
      this.names.set(name, group);
    }
    const body = this.alternatives(flags);
    this.widths.set(group, widthOf(body));
    return { kind: 'group', group, body };
  }

  /** What follows `(?`. */
  private extension(flags: PatternFlags): Node {
    const [scoped, on = '', off = ''] = this.take(/([aimsux]*)(?:-([imsx]+))?:/y) ?? [];
    if (scoped) return this.alternatives(withFlags(withFlags(flags, on, true), off, false));
    const [, defined, referred, tested] = this.take(/P<([^>]*)>|P=([^)]*)|\(([^)]*)\)/y) ?? [];
    if (defined !== undefined) return this.group(flags, defined);
    if (referred !== undefined) return this.reference(this.groupNamed(referred), flags);
    if (tested !== undefined) return this.conditional(tested, flags);
    if (this.take(/>/y)) return { kind: 'atomic', body: this.alternatives(flags) };
    const look = this.take(/<?[=!]/y)?.[0];
    return look ? this.lookaround(look, flags) : this.fail(`unknown extension ?${this.source.charAt(this.at)}`);
  }

  private lookaround(sign: string, flags: PatternFlags): Node {
    const outer = this.groupsBehind;
    if (sign.startsWith('<')) this.groupsBehind ??= this.groupCount;
    const body = this.alternatives(flags);
    this.groupsBehind = outer;
    const [least, most] = sign.startsWith('<') ? widthOf(body) : [0, 0];
    if (least !== most) throw fault('look-behind requires fixed-width pattern');
    return { kind: 'lookaround', body, negated: sign.endsWith('!'), behind: least };
  }

  private conditional(key: string, flags: PatternFlags): Node {
    const group = /^\d+$/.test(key) ? Number(key) : this.groupNamed(key);
    if (group === 0) this.fail('bad group number');
    this.checkBehind(group);
    this.lastGroupNeeded = Math.max(this.lastGroupNeeded, group);
    const items = [this.sequence(flags), this.take(/\|/y) ? this.sequence(flags) : EMPTY] as const;
    if (this.take(/\|/y)) this.fail('conditional backref with more than two branches', this.at - 1);
    return { kind: 'conditional', group, items };
  }

  private checkBehind(group: number): void {
    if (this.groupsBehind === undefined) return;
    if (!this.widths.has(group)) this.fail('cannot refer to an open group');
    if (group > this.groupsBehind) this.fail('cannot refer to group defined in the same lookbehind subpattern');
  }

  private groupNamed(name: string): number {
    return this.names.get(name) ?? this.fail(`unknown group name '${name}'`);
  }

  private reference(group: number, { ignoreCase = false }: PatternFlags): Node {
    if (group > this.groupCount) this.fail(`invalid group reference ${group}`, this.at - String(group).length);
    const width = this.widths.get(group) ?? this.fail('cannot refer to an open group');
    this.checkBehind(group);
    return { kind: 'reference', group, ignoreCase, width };
  }

  private escape(flags: PatternFlags): Node {
    const letter = this.take(/[AZbBdDwWsS]/y)?.[0];
    if (letter === 'A' || letter === 'Z') return assertion(letter === 'A' ? atStart : atEnd);
    if (letter === 'b' || letter === 'B')
      return assertion(atBoundary(letter === 'b', flags.ascii, flags.emptyIsNoBoundary));
    if (letter) return setOf(category(letter, flags.ascii));
    const group = this.take(/(?![0-7]{3})[1-9]\d?/y)?.[0];
    return group ? this.reference(Number(group), flags) : literal(this.escapedCharacter(), flags);
  }

  private escapedCharacter(): number {
    const [, octal, hex] =
      this.take(/([0-7]{1,3})|(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4})/y) ?? [];
    if (hex) return Number.parseInt(hex.slice(1), 16);
    if (octal && Number(octal) > 377) this.fail(`octal escape value \\${octal} outside of range 0-0o377`);
    if (octal) return Number.parseInt(octal, 8);
    if (this.take(/N\{/y))
      throw new UnderstudyError(
        'unsupported',
        'Characters by name (\\N{...}) in regular expressions are not supported',
      );
    if (this.at === this.source.length) this.fail('bad escape (end of pattern)', this.at - 1);
    const letter = this.take(/[a-z\d]/iy)?.[0];
    if (letter === undefined) return this.next();
    return CONTROL_ESCAPES[letter]?.charCodeAt(0) ?? this.fail(`bad escape \\${letter}`, this.at - 2);
  }

  private set(flags: PatternFlags): Node {
    const start = this.at - 1;
    const negated = this.take(/\^/y) !== null;
    const members: CodeTest[] = [];
    do {
      if (this.at >= this.source.length) this.fail('unterminated character set', start);
      members.push(this.setMember(flags));
    } while (!this.take(/\]/y));
    return setOf((code) => members.some((test) => test(code)) !== negated);
  }

  private setMember(flags: PatternFlags): CodeTest {
    const start = this.at;
    const end = (): number | CodeTest => {
      const letter = this.take(/\\([dDwWsS])/y)?.[1];
      if (letter) return category(letter, flags.ascii);
      return this.take(/\\/y) ? this.escapedCharacter() : this.next();
    };
    const low = end();
    if (!this.take(/-(?=[^\]])/y)) return typeof low === 'number' ? range(low, low, flags) : low;
    const high = end();
    if (typeof low === 'number' && typeof high === 'number' && low <= high) return range(low, high, flags);
    return this.fail(`bad character range ${this.source.slice(start, this.at)}`, start);
  }

  private next(): number {
    return this.take(/./suy)?.[0].codePointAt(0) ?? 0;
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.source);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  private fail(problem: string, at = this.at): never {
    throw fault(`${problem} at position ${at}`);
  }
}
