import { fault } from '../fault.ts';
import { CONTROL_ESCAPES } from '../strings.ts';

const REFERENCE = /\\(?:g<([^>]*)>|(0[0-7]{0,2}|[0-7]{3})|([1-9]\d?)|(.?))/gs;
const ESCAPES: Readonly<Record<string, string>> = {
  ...CONTROL_ESCAPES,
  '\\': '\\',
};

/** The groups that a pattern has. */
export interface Groups {
  readonly groupCount: number;
  readonly names: ReadonlyMap<string, number>;
}

/** A match. `start` and `end` are offsets for JavaScript's `slice`. */
export class Match {
  readonly text: string;
  readonly start: number;
  readonly end: number;

  /** `offsets` has the start and the end of each group, from group 0; both are negative for one that took no part. */
  constructor(
    private readonly subject: string,
    private readonly offsets: readonly number[],
    private readonly pattern: Groups,
  ) {
    this.start = offsets[0] ?? 0;
    this.end = offsets[1] ?? 0;
    this.text = subject.slice(this.start, this.end);
  }

  /** Where a group starts and ends; undefined when it took no part in the match. */
  span(key: number | string): [number, number] | undefined {
    const group = typeof key === 'number' ? key : (this.pattern.names.get(key) ?? -1);
    const [start, end] = [this.offsets[2 * group], this.offsets[2 * group + 1]];
    if (start === undefined || end === undefined) throw fault('no such group');
    return end < 0 ? undefined : [start, end];
  }

  /** A group by number or name; undefined when it took no part in the match. */
  group(key: number | string = 0): string | undefined {
    const span = this.span(key);
    return span && this.subject.slice(span[0], span[1]);
  }

  groups(): (string | undefined)[] {
    return Array.from({ length: this.pattern.groupCount }, (_, index) => this.group(index + 1));
  }

  /** Fills in `\1`, `\g<name>` and escapes such as `\n`. */
  expand(template: string): string {
    return expandTemplate(template, this.pattern, (group) => this.group(group) ?? '');
  }
}

/** A template such as `\1-\g<name>`, or a function whose result is used as it is. */
export type Replacement = string | ((match: Match) => string);

/** The text with these matches of a pattern replaced, and their number. */
export function substitute(
  pattern: Groups,
  replacement: Replacement,
  text: string,
  matches: readonly Match[],
): [string, number] {
  // A broken template is an error even when nothing matches.
  if (typeof replacement === 'string') expandTemplate(replacement, pattern, () => '');
  let [result, at] = ['', 0];
  for (const match of matches) {
    result +=
      text.slice(at, match.start) + (typeof replacement === 'string' ? match.expand(replacement) : replacement(match));
    at = match.end;
  }
  return [result + text.slice(at), matches.length];
}

function expandTemplate(template: string, { groupCount, names }: Groups, read: (group: number) => string): string {
  if (!template.includes('\\')) return template;
  return template.replace(REFERENCE, (whole, name?: string, octal?: string, digits?: string, other = '', at = 0) => {
    if (octal) return String.fromCharCode(Number.parseInt(octal, 8));
    const key = name ?? digits;
    if (key === undefined) {
      if (other in ESCAPES || /[^a-z]/i.test(other)) return ESCAPES[other] ?? whole;
      throw fault(`bad escape ${other ? whole : '(end of pattern)'} at position ${at}`);
    }
    const group = /^\d+$/.test(key) ? Number(key) : names.get(key);
    if (group === undefined) throw fault(`unknown group name '${key}'`);
    if (group > groupCount) throw fault(`invalid group reference ${group} at position ${at + 1}`);
    return read(group);
  });
}
