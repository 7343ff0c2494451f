import { fault } from '../fault.ts';
import { CONTROL_ESCAPES } from '../strings.ts';
import type { Translation } from './translate.ts';

const REFERENCE = /\\(?:g<([^>]*)>|(0[0-7]{0,2}|[0-7]{3})|([1-9]\d?)|(.?))/gs;
const ESCAPES: Readonly<Record<string, string>> = {
  ...CONTROL_ESCAPES,
  '\\': '\\',
};

/** A match. `start` and `end` are offsets for JavaScript's `slice`. */
export class Match {
  readonly text: string;
  readonly start: number;
  readonly end: number;

  constructor(
    private readonly found: RegExpExecArray,
    private readonly translation: Translation,
  ) {
    this.text = found[0];
    this.start = found.index;
    this.end = found.index + this.text.length;
  }

  /** A group by number or name; undefined when it took no part in the match. */
  group(key: number | string = 0): string | undefined {
    const index = this.translation.groups[typeof key === 'number' ? key : (this.translation.names.get(key) ?? -1)];
    if (index === undefined) throw fault('no such group');
    return this.found[index];
  }

  groups(): (string | undefined)[] {
    return this.translation.groups.slice(1).map((index) => this.found[index]);
  }

  /** Fills in `\1`, `\g<name>` and escapes such as `\n`. */
  expand(template: string): string {
    return expandTemplate(template, this.translation, (group) => this.group(group) ?? '');
  }
}

export function expandTemplate(
  template: string,
  { groups, names }: Translation,
  read: (group: number) => string,
): string {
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
    if (group >= groups.length) throw fault(`invalid group reference ${group} at position ${at + 1}`);
    return read(group);
  });
}
