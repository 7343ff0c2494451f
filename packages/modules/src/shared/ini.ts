export type IniSections = Map<string, Map<string, string>>;

/** As Python's configparser reads it: names in lower case, indented lines continued, `[DEFAULT]` inherited. */
export function parseIni(text: string): IniSections | undefined {
  const sections = new Map<string, Map<string, string>>();
  let section: Map<string, string> | undefined;
  let last: { readonly name: string; readonly indent: number } | undefined;
  for (const line of text.split('\n').filter((each) => !/^\s*([#;]|$)/.test(each))) {
    const indent = line.search(/\S/);
    const heading = /^\[(.+)\]/.exec(line.trim())?.[1];
    const [, name, value = ''] = /^(.+?)\s*[=:]\s*(.*)$/.exec(line.trim()) ?? [];
    if (section && last && indent > last.indent) {
      section.set(last.name, `${section.get(last.name)}\n${line.trim()}`);
    } else if (heading !== undefined) {
      [section, last] = [new Map(), undefined];
      sections.set(heading, section);
    } else if (section && name !== undefined) {
      last = { name: name.toLowerCase(), indent };
      section.set(last.name, value);
    } else {
      return undefined;
    }
  }
  const defaults = sections.get('DEFAULT') ?? [];
  sections.delete('DEFAULT');
  return new Map([...sections].map(([name, options]) => [name, new Map([...defaults, ...options])]));
}

/** As Python's configparser writes it. */
export function formatIni(sections: IniSections): string {
  const line = ([name, value]: [string, string]): string => `${name} = ${value.replaceAll('\n', '\n\t')}\n`;
  return [...sections].map(([name, options]) => `[${name}]\n${[...options].map(line).join('')}\n`).join('');
}
