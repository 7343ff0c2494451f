import { UnderstudyError } from '../../errors/error.ts';
import { fault } from '../fault.ts';
import { WHITESPACE } from '../strings.ts';

export interface PatternFlags {
  readonly ignoreCase?: boolean | undefined;
  readonly multiline?: boolean | undefined;
  readonly dotAll?: boolean | undefined;
  readonly verbose?: boolean | undefined;
  readonly ascii?: boolean | undefined;
}

export interface Translation {
  /** For a RegExp with the `u` flag, and neither `m` nor `s`, whose lines end differently from Python's. */
  readonly source: string;
  readonly ignoreCase: boolean;
  /** The RegExp's number for each of Python's groups, from 0. Atomic groups take up numbers of their own. */
  readonly groups: readonly number[];
  readonly names: ReadonlyMap<string, number>;
}

/** Rewrites a pattern of Python's `re` for JavaScript. */
export function translate(pattern: string, flags: PatternFlags): Translation {
  return new Translator(pattern).run(flags);
}

const FLAG_NAMES: Readonly<Record<string, keyof PatternFlags>> = {
  i: 'ignoreCase',
  m: 'multiline',
  s: 'dotAll',
  x: 'verbose',
  a: 'ascii',
};
const CONTROLS: Readonly<Record<string, string>> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };
const ASCII_SETS: Readonly<Record<string, string>> = { d: '0-9', w: 'A-Za-z0-9_', s: ' \\t-\\r' };
const UNICODE_SETS: Readonly<Record<string, string>> = { d: '\\p{Nd}', w: '\\p{L}\\p{N}_', s: WHITESPACE };
const QUANTIFIER = /[*+?]|\{(\d+)\}|\{(\d*),(\d*)\}/y;

function withFlags(flags: PatternFlags, letters: string, on: boolean): PatternFlags {
  const changes = [...letters].flatMap((letter) => FLAG_NAMES[letter] ?? []).map((name) => [name, on]);
  return { ...flags, ...Object.fromEntries(changes) };
}

function literal(character: string): string {
  return /\w/.test(character) ? character : `\\u{${character.codePointAt(0)?.toString(16)}}`;
}

function swapCase(character: string): string {
  const other = character === character.toLowerCase() ? character.toUpperCase() : character.toLowerCase();
  return other.length === character.length ? other : character;
}

class Translator {
  private at = 0;
  private groupCount = 0;
  private atomicCount = 0;
  private readonly names = new Map<string, number>();
  /** Node 20 has no scoped flags, so in a pattern that uses `(?i:...)` both cases are spelt out. */
  private readonly spellsCases: boolean;

  constructor(private readonly pattern: string) {
    this.spellsCases = /\(\?[a-z-]*i[a-z-]*:/.test(pattern);
  }

  run(given: PatternFlags): Translation {
    let flags = given;
    for (let match = this.take(/\(\?([aimsux]+)\)/y); match; match = this.take(/\(\?([aimsux]+)\)/y)) {
      flags = withFlags(flags, match[1] ?? '', true);
    }
    const source = this.alternatives(flags);
    if (this.at < this.pattern.length) this.fail('unbalanced parenthesis');
    const opened = [...source.matchAll(/\(\?<([ga])\d+>/g)];
    const groups = [0, ...opened.flatMap((match, index) => (match[1] === 'g' ? [index + 1] : []))];
    return { source, groups, names: this.names, ignoreCase: flags.ignoreCase === true && !this.spellsCases };
  }

  private alternatives(flags: PatternFlags): string {
    let source = '';
    for (
      this.skipComments(flags);
      this.at < this.pattern.length && this.pattern[this.at] !== ')';
      this.skipComments(flags)
    ) {
      source += this.take(/\|/y) ? '|' : this.repeated(this.atom(flags), flags);
    }
    return source;
  }

  private skipComments(flags: PatternFlags): void {
    this.take(flags.verbose ? /(?:\s|#.*|\(\?#[^)]*\))*/y : /(?:\(\?#[^)]*\))*/y);
  }

  private repeated(atom: string, flags: PatternFlags): string {
    this.skipComments(flags);
    const match = this.take(QUANTIFIER);
    if (!match) return atom;
    const [whole, , least, most] = match;
    if (least && most && Number(least) > Number(most)) this.fail('min repeat greater than max repeat');
    const source = `(?:${atom})${least === '' ? `{0,${most}}` : whole}`;
    const mode = this.take(/[?+]/y)?.[0] ?? '';
    if (this.take(QUANTIFIER)) this.fail('multiple repeat', this.at - 1);
    return mode === '+' ? this.atomic(source) : source + mode;
  }

  private atomic(source: string): string {
    const name = `a${++this.atomicCount}`;
    return `(?=(?<${name}>${source}))\\k<${name}>`;
  }

  private atom(flags: PatternFlags): string {
    if (this.take(QUANTIFIER)) this.fail('nothing to repeat', this.at - 1);
    const character = this.next();
    switch (character) {
      case '(':
        return this.group(flags);
      case '[':
        return this.set(flags);
      case '\\':
        return this.escape(flags);
      case '.':
        return flags.dotAll ? '[^]' : '[^\\n]';
      case '^':
        return flags.multiline ? '(?:^|(?<=\\n))' : '^';
      case '$':
        return flags.multiline ? '(?=\\n|$)' : '(?=\\n?$)';
      default:
        return this.character(character, flags);
    }
  }

  private character(character: string, flags: PatternFlags): string {
    return this.spellsCases && flags.ignoreCase ? `[${this.range(character, character, flags)}]` : literal(character);
  }

  private group(flags: PatternFlags): string {
    const start = this.at - 1;
    const body = (inner = flags): string => {
      const source = this.alternatives(inner);
      return this.take(/\)/y) ? source : this.fail('missing ), unterminated subpattern', start);
    };
    const named = this.take(/\?P<([^>]+)>/y)?.[1];
    if (named !== undefined) this.names.set(named, this.groupCount + 1);
    if (named !== undefined || this.pattern[this.at] !== '?') return `(?<g${++this.groupCount}>${body()})`;
    const look = this.take(/\?<?[=!]/y);
    if (look) return `(${look[0]}${body()})`;
    const [scoped, on = '', off = ''] = this.take(/\?([aimsux]*)(?:-([imsx]+))?:/y) ?? [];
    if (scoped) return `(?:${body(withFlags(withFlags(flags, on, true), off, false))})`;
    if (this.take(/\?>/y)) return this.atomic(body());
    const name = this.take(/\?P=([^)]+)\)/y)?.[1];
    if (name) return `\\k<g${this.names.get(name) ?? this.fail(`unknown group name '${name}'`)}>`;
    if (this.take(/\?\(/y))
      throw new UnderstudyError('unsupported', 'Conditional groups in regular expressions are not supported');
    if (this.take(/\?[aimsux]+\)/y)) this.fail('global flags not at the start of the expression', start);
    return this.fail(`unknown extension ${this.pattern.slice(this.at, this.at + 2)}`);
  }

  private escape(flags: PatternFlags): string {
    const sets = flags.ascii ? ASCII_SETS : UNICODE_SETS;
    const letter = this.take(/[AZbBdDwWsS]/y)?.[0];
    if (letter === 'A') return '^';
    if (letter === 'Z') return '$';
    if (letter === 'b' || letter === 'B') {
      const [word, same, other] = [`[${sets.w}]`, letter === 'b' ? '!' : '=', letter === 'b' ? '=' : '!'];
      return flags.ascii ? `\\${letter}` : `(?:(?<=${word})(?${same}${word})|(?<!${word})(?${other}${word}))`;
    }
    if (letter) return letter in sets ? `[${sets[letter]}]` : `[^${sets[letter.toLowerCase()]}]`;
    const group = this.take(/(?![0-7]{3})[1-9]\d?/y)?.[0];
    if (group === undefined) return this.character(this.escapedCharacter(), flags);
    return Number(group) <= this.groupCount ? `\\k<g${group}>` : this.fail(`invalid group reference ${group}`);
  }

  private escapedCharacter(): string {
    const [, octal, hex] =
      this.take(/([0-7]{1,3})|(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4})/y) ?? [];
    if (octal) return String.fromCodePoint(Number.parseInt(octal, 8));
    if (hex) return String.fromCodePoint(Number.parseInt(hex.slice(1), 16));
    const character = this.next();
    if (character === '') this.fail('bad escape (end of pattern)', this.at - 1);
    return (
      CONTROLS[character] ??
      (/[a-z\d]/i.test(character) ? this.fail(`bad escape \\${character}`, this.at - 2) : character)
    );
  }

  private set(flags: PatternFlags): string {
    const start = this.at - 1;
    const sets = flags.ascii ? ASCII_SETS : UNICODE_SETS;
    const negated = this.take(/\^/y) !== null;
    let members = '';
    let complements = '';
    do {
      if (this.at >= this.pattern.length) this.fail('unterminated character set', start);
      const letter = this.take(/\\([dDwWsS])/y)?.[1];
      if (letter === undefined) members += this.setRange(flags);
      else if (letter in sets) members += sets[letter];
      else complements += `|[^${sets[letter.toLowerCase()]}]`;
    } while (!this.take(/\]/y));
    if (complements === '') return `[${negated ? '^' : ''}${members}]`;
    return negated ? `(?:(?![${members}]${complements})[^])` : `(?:[${members}]${complements})`;
  }

  private setRange(flags: PatternFlags): string {
    const member = (): string => (this.take(/\\/y) ? this.escapedCharacter() : this.next());
    const low = member();
    const high = this.take(/-(?=[^\]])/y) ? member() : low;
    if ((high.codePointAt(0) ?? 0) < (low.codePointAt(0) ?? 0)) this.fail(`bad character range ${low}-${high}`);
    return this.range(low, high, flags);
  }

  private range(low: string, high: string, flags: PatternFlags): string {
    const source = `${literal(low)}-${literal(high)}`;
    const [from, to] = [swapCase(low), swapCase(high)];
    const hasOtherCase = this.spellsCases && flags.ignoreCase && from !== low && to !== high && from <= to;
    return hasOtherCase ? `${source}${literal(from)}-${literal(to)}` : source;
  }

  private next(): string {
    return this.take(/./suy)?.[0] ?? '';
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.pattern);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  private fail(problem: string, at = this.at): never {
    throw fault(`${problem} at position ${at}`);
  }
}
