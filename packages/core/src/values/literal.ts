import { Bytes } from './bytes.ts';
import { storedKey } from './compare.ts';
import { parseFloatText, parseInteger } from './convert.ts';
import { LIMITS } from './limits.ts';
import { toInt } from './number.ts';
import { CONTROL_ESCAPES } from './strings.ts';
import { type Dict, Float, Tuple, type Value } from './value.ts';

const ESCAPES: Readonly<Record<string, string>> = {
  '\n': '',
  '\\': '\\',
  "'": "'",
  '"': '"',
  ...CONTROL_ESCAPES,
};
const ESCAPE = /\\(?:([0-7]{1,3})|(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|(.))/gs;

/** Applies Python's backslash escapes, keeping unknown ones. Undefined when a numeric escape is cut short. */
export function unescapeText(text: string): string | undefined {
  let broken = false;
  const result = text.replace(ESCAPE, (whole, octal?: string, hex?: string, other = '') => {
    if (octal) return String.fromCodePoint(Number.parseInt(octal, 8));
    if (hex) return String.fromCodePoint(Number.parseInt(hex.slice(1), 16));
    broken ||= 'xuU'.includes(other);
    return ESCAPES[other] ?? whole;
  });
  return broken ? undefined : result;
}

const PYTHON_NAMES = new Map<string, Value>([
  ['True', true],
  ['False', false],
  ['None', null],
]);
const JSON_NAMES = new Map<string, Value>([...PYTHON_NAMES, ['true', true], ['false', false], ['null', null]]);

/** Python's `ast.literal_eval`, or undefined when the text is no literal. Sets and complex numbers are not read. */
export function literalEval(text: string, options: { readonly jsonNames?: boolean } = {}): Value | undefined {
  return new LiteralReader(text, options.jsonNames ? JSON_NAMES : PYTHON_NAMES).document();
}

const GAP = /(?:[ \t\f\r\n]+|\\\n|#.*)*/y;
const INLINE_GAP = /(?:[ \t\f]+|\\\n)*/y;
const STRING =
  /([uU]|[bB][rR]?|[rR][bB]?)?(?:('''|""")((?:[^\\]|\\.)*?)\2|'([^'\\\n]*(?:\\.[^'\\\n]*)*)'|"([^"\\\n]*(?:\\.[^"\\\n]*)*)")/sy;
const NUMBER = /(?:([+-])[ \t]*)?(0[xob]\w+|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:e[+-]?\d[\d_]*)?)/iy;
const NAME = /\w+/y;

/** Each method gives undefined for text that it cannot read; most texts are no literal, so nothing throws. */
class LiteralReader {
  private at = 0;
  private depth = 0;

  constructor(
    private readonly text: string,
    private readonly names: ReadonlyMap<string, Value>,
  ) {}

  document(): Value | undefined {
    const items: Value[] = [];
    let comma = false;
    this.take(GAP);
    do {
      const item = this.value();
      if (item === undefined) return undefined;
      items.push(item);
      comma = this.skip(',');
    } while (comma && !/^\s*(#|$)/.test(this.text.slice(this.at)));
    this.take(GAP);
    if (this.at < this.text.length) return undefined;
    return comma || items.length > 1 ? new Tuple(items) : items[0];
  }

  private value(): Value | undefined {
    if (this.depth > LIMITS.nesting) return undefined;
    if (this.skip('[')) return this.items(']')?.items;
    if (this.skip('{')) return this.dict();
    if (!this.skip('(')) return this.strings() ?? this.number() ?? this.names.get(this.take(NAME)?.[0] ?? '');
    const group = this.items(')');
    return group && (group.items.length === 1 && !group.comma ? group.items[0] : new Tuple(group.items));
  }

  private items(close: string): { items: Value[]; comma: boolean } | undefined {
    const items: Value[] = [];
    const comma = this.members(close, () => {
      const item = this.value();
      return item !== undefined && items.push(item) > 0;
    });
    return comma === undefined ? undefined : { items, comma };
  }

  private dict(): Dict | undefined {
    const dict: Dict = new Map();
    const comma = this.members('}', () => {
      const key = this.value();
      if (key === undefined || Array.isArray(key) || key instanceof Map || !this.skip(':')) return false;
      const member = this.value();
      if (member !== undefined) dict.set(storedKey(dict, key), member);
      return member !== undefined;
    });
    return comma === undefined ? undefined : dict;
  }

  /** Reads up to the closing bracket, and tells whether a comma came last. */
  private members(close: string, readMember: () => boolean): boolean | undefined {
    let comma = true;
    this.depth++;
    while (!this.skip(close)) {
      if (!comma || !readMember()) return undefined;
      comma = this.skip(',');
    }
    this.depth--;
    return comma;
  }

  /** Adjacent literals are one string. */
  private strings(): Value | undefined {
    let [text, isBytes]: [string | undefined, boolean] = [undefined, false];
    for (let match = this.take(STRING); match; match = this.take(STRING)) {
      const [prefix, body] = [match[1]?.toLowerCase() ?? '', match[3] ?? match[4] ?? match[5] ?? ''];
      const part = prefix.includes('r') || !body.includes('\\') ? body : unescapeText(body);
      if (part === undefined) return undefined;
      [text, isBytes] = [(text ?? '') + part, prefix.includes('b')];
      this.gap();
    }
    return text !== undefined && isBytes ? new Bytes(Buffer.from(text, 'latin1')) : text;
  }

  private number(): Value | undefined {
    const [, sign = '', digits] = this.take(NUMBER) ?? [];
    if (digits === undefined) return undefined;
    if (/^0[xob]|^[\d_]+$/i.test(digits)) {
      const integer = parseInteger(digits, 0);
      return integer !== undefined && sign === '-' ? toInt(-BigInt(integer)) : integer;
    }
    const float = parseFloatText(sign + digits);
    return float === undefined ? undefined : new Float(float);
  }

  private skip(character: string): boolean {
    if (this.text[this.at] !== character) this.gap();
    if (this.text[this.at] !== character) return false;
    this.at++;
    return true;
  }

  private gap(): void {
    this.take(this.depth > 0 ? GAP : INLINE_GAP);
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at = pattern.lastIndex;
    return match;
  }
}
