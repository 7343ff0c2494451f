import { UnderstudyError } from '../errors/error.ts';

/** Values by key. A key that stands alone has null. */
export type IniSection = Map<string, string | null>;

export type IniFile = Map<string, IniSection>;

export interface IniOptions {
  /** `;` starts a comment after a value too. */
  readonly inlineComments?: boolean;
  /** A key may have no value. */
  readonly bareKeys?: boolean;
  /** Keys keep their case. */
  readonly caseSensitive?: boolean;
  /** What may part a key from its value, in place of `=` and `:`. */
  readonly delimiters?: readonly string[] | undefined;
  /** Makes the error for a line that cannot be read. */
  readonly refuse?: (cause: string, line: number) => Error;
}

const DEFAULTS = 'DEFAULT';

/** Reads a file by the rules of Python's configparser. */
export function parseIni(text: string, options: IniOptions = {}): IniFile {
  const { refuse = (cause, line) => new UnderstudyError('failed', `${cause} (line ${line})`) } = options;
  const sections: IniFile = new Map();
  let section: IniSection | undefined;
  /** The entry that a more deeply indented line continues, and what would come between them. */
  let open: { key: string; indent: number; gap: string } | undefined;

  for (const [index, raw] of text.split(/\r\n|\r|\n/).entries()) {
    const line = index + 1;
    const content = (options.inlineComments ? raw.replace(/\s;.*/, '') : raw).trim();
    if (open && raw.trim() === '') open.gap += '\n';
    if (/^([#;]|$)/.test(content)) continue;

    const indent = raw.search(/\S/);
    const header = /^\[(.+)\]/.exec(content)?.[1];
    if (section && open && indent > open.indent) {
      const value = section.get(open.key);
      if (value === null) throw refuse(`option '${open.key}' has no value to continue`, line);
      section.set(open.key, value + open.gap + content);
      open.gap = '\n';
    } else if (header !== undefined) {
      if (sections.has(header) && header !== DEFAULTS) throw refuse(`section '${header}' already exists`, line);
      [section, open] = [sections.get(header) ?? new Map(), undefined];
      sections.set(header, section);
    } else {
      const [name, value] = splitEntry(content, options.delimiters);
      if (!section) throw refuse('File contains no section headers', line);
      if (name === '' || (value === null && !options.bareKeys))
        throw refuse(`Source contains parsing errors: expected 'key = value', got '${content}'`, line);
      const key = options.caseSensitive ? name.trimEnd() : name.trimEnd().toLowerCase();
      if (section.has(key)) throw refuse(`Duplicate option in the file: option '${key}' already exists`, line);
      open = { key, indent, gap: '\n' };
      section.set(key, value);
    }
  }
  return sections;
}

/** Parts a line at the first delimiter in it. */
function splitEntry(line: string, delimiters: readonly string[] = ['=', ':']): [name: string, value: string | null] {
  const [first] = delimiters.filter((each) => line.includes(each)).sort((a, b) => line.indexOf(a) - line.indexOf(b));
  if (first === undefined) return [line, null];
  const at = line.indexOf(first);
  return [line.slice(0, at), line.slice(at + first.length).trimStart()];
}

/** A section's values, with those that it inherits from `[DEFAULT]`. */
export function iniSection<Text>(file: ReadonlyMap<string, Map<string, Text>>, name: string): Map<string, Text> {
  return new Map([...(file.get(DEFAULTS) ?? []), ...(file.get(name) ?? [])]);
}

/** Reads ansible.cfg. */
export function parseConfig(text: string, file: string): IniFile {
  const refuse = (cause: string, line: number): UnderstudyError =>
    new UnderstudyError('usage', `Error reading config file (${file}): ${cause}`, { origin: { file, line } });
  if (text.startsWith('\ufeff')) throw refuse('it starts with a byte-order mark, which Ansible refuses too', 1);
  return parseIni(text, { inlineComments: true, refuse });
}
