import { UnderstudyError } from '../errors/error.ts';

export interface IniEntry {
  readonly value: string;
  readonly line: number;
}

/** Sections by name, and their entries by lower-case key. */
export type IniFile = Map<string, Map<string, IniEntry>>;

/** Reads ansible.cfg by the rules of Python's configparser, with `;` starting a comment after a value too. */
export function parseConfig(text: string, file: string): IniFile {
  const sections: IniFile = new Map();
  let section: Map<string, IniEntry> | undefined;
  let open: { key: string; indent: number; entry: IniEntry } | undefined;

  for (const [index, raw] of text.split(/\r\n|\r|\n/).entries()) {
    const refuse = (cause: string): UnderstudyError =>
      new UnderstudyError('usage', `Error reading config file (${file}): ${cause}`, {
        origin: { file, line: index + 1 },
      });
    if (raw.startsWith('\ufeff')) throw refuse('it starts with a byte-order mark, which Ansible refuses too');
    const line = raw.replace(/(^|\s);.*/, '').trim();
    if (line === '' || line.startsWith('#')) continue;

    const indent = raw.search(/\S/);
    const header = /^\[(.+)\]/.exec(line)?.[1];
    if (section && open && indent > open.indent) {
      open.entry = { ...open.entry, value: `${open.entry.value}\n${line}` };
      section.set(open.key, open.entry);
    } else if (header !== undefined) {
      if (sections.has(header)) throw refuse(`section '${header}' already exists`);
      [section, open] = [new Map(), undefined];
      sections.set(header, section);
    } else {
      const [, name, value = ''] = /^(.+?)\s*[=:]\s*(.*)$/.exec(line) ?? [];
      if (!section) throw refuse('File contains no section headers');
      if (name === undefined) throw refuse(`expected 'key = value', got '${line}'`);
      open = { key: name.toLowerCase(), indent, entry: { value, line: index + 1 } };
      if (section.has(open.key)) throw refuse(`option '${open.key}' already exists in its section`);
      section.set(open.key, open.entry);
    }
  }
  return sections;
}
