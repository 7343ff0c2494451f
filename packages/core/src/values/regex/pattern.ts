import { expandTemplate, Match } from './match.ts';
import { type PatternFlags, type Translation, translate } from './translate.ts';

/** A template such as `\1-\g<name>`, or a function whose result is used as it is. */
export type Replacement = string | ((match: Match) => string);

/** Python's `re.compile`. Throws an `UnderstudyError` for a broken pattern. */
export function compilePattern(source: string, flags: PatternFlags = {}): Pattern {
  return new Pattern(source, flags);
}

/** Python's `re.escape`. */
export function escapePattern(text: string): string {
  return text.replace(/[()[\]{}?*+\-|^$\\.&~# \t\n\r\v\f]/g, '\\$&');
}

type Anchoring = 'search' | 'match' | 'fullmatch';

/** A regular expression with the syntax and the methods of Python's `re`. */
export class Pattern {
  private readonly translation: Translation;
  private readonly compiled = new Map<string, RegExp>();

  constructor(
    readonly source: string,
    private readonly flags: PatternFlags,
  ) {
    this.translation = translate(source, flags);
  }

  get groupCount(): number {
    return this.translation.groups.length - 1;
  }

  search(text: string): Match | undefined {
    return this.first(text, 'search');
  }

  /** A match at the start of the text. */
  match(text: string): Match | undefined {
    return this.first(text, 'match');
  }

  fullmatch(text: string): Match | undefined {
    return this.first(text, 'fullmatch');
  }

  /** Where a named group of the first match starts and ends, as offsets for `slice`. */
  span(text: string, name: string): [number, number] | undefined {
    const { source, flags } = this.regExp(text, 'search');
    const index = this.translation.groups[this.translation.names.get(name) ?? -1];
    return index === undefined ? undefined : new RegExp(source, `${flags}d`).exec(text)?.indices?.[index];
  }

  /** Every match, like `finditer`; at most `count` of them unless that is 0. */
  findAll(text: string, count = 0): Match[] {
    const regExp = this.regExp(text, 'search');
    const matches: Match[] = [];
    for (let found = regExp.exec(text); found && (count === 0 || matches.length < count); found = regExp.exec(text)) {
      matches.push(new Match(found, this.translation));
      if (found[0] === '') regExp.lastIndex += (text.codePointAt(found.index) ?? 0) > 0xffff ? 2 : 1;
    }
    return matches;
  }

  sub(replacement: Replacement, text: string, count = 0): string {
    return this.subn(replacement, text, count)[0];
  }

  /** The new text, and the number of replacements. */
  subn(replacement: Replacement, text: string, count = 0): [string, number] {
    // A broken template is an error even when nothing matches.
    if (typeof replacement === 'string') expandTemplate(replacement, this.translation, () => '');
    const matches = this.findAll(text, count);
    let [result, at] = ['', 0];
    for (const match of matches) {
      result +=
        text.slice(at, match.start) +
        (typeof replacement === 'string' ? match.expand(replacement) : replacement(match));
      at = match.end;
    }
    return [result + text.slice(at), matches.length];
  }

  /** The pieces between matches, with each match's groups among them. */
  split(text: string, count = 0): (string | undefined)[] {
    const pieces: (string | undefined)[] = [];
    let at = 0;
    for (const match of this.findAll(text, count)) {
      pieces.push(text.slice(at, match.start), ...match.groups());
      at = match.end;
    }
    return [...pieces, text.slice(at)];
  }

  private first(text: string, anchoring: Anchoring): Match | undefined {
    const found = this.regExp(text, anchoring).exec(text);
    return found ? new Match(found, this.translation) : undefined;
  }

  /** Unicode's classes take milliseconds to compile, so plain ASCII text gets a RegExp without them. */
  private regExp(text: string, anchoring: Anchoring): RegExp {
    const ascii = this.translation.source.includes('\\p') && !/[^\t-\r -~]/.test(text);
    const key = `${anchoring} ${ascii}`;
    let regExp = this.compiled.get(key);
    if (regExp === undefined) {
      const { source, ignoreCase } = ascii ? translate(this.source, { ...this.flags, ascii }) : this.translation;
      const flags = `u${anchoring === 'search' ? 'g' : 'y'}${ignoreCase ? 'i' : ''}`;
      regExp = new RegExp(anchoring === 'fullmatch' ? `(?:${source})$` : source, flags);
      this.compiled.set(key, regExp);
    }
    regExp.lastIndex = 0;
    return regExp;
  }
}
