import { iniSection, parseIni, UnderstudyError } from '@understudy/core';

export type IniSections = Map<string, Map<string, string>>;

const DEFAULT = 'DEFAULT';

/** The sections as they are written, for a file that is to be edited. Undefined for text that Python's configparser refuses. */
export function trySections(text: string): IniSections | undefined {
  try {
    const sections = [...parseIni(text)].filter(([name, options]) => name !== DEFAULT || options.size > 0);
    return new Map(
      sections.map(([name, options]) => [name, new Map([...options].map(([key, value]) => [key, value ?? '']))]),
    );
  } catch (error) {
    if (error instanceof UnderstudyError) return undefined;
    throw error;
  }
}

/** The sections but `[DEFAULT]`, each with the values that it takes from there. */
export function withDefaults(sections: IniSections): IniSections {
  const names = [...sections.keys()].filter((name) => name !== DEFAULT);
  return new Map(names.map((name) => [name, iniSection(sections, name)]));
}

/** Each section's values, with those of `[DEFAULT]`. */
export function tryIni(text: string): IniSections | undefined {
  const sections = trySections(text);
  return sections && withDefaults(sections);
}

/** As Python's configparser writes it, with `[DEFAULT]` first. */
export function formatIni(sections: IniSections): string {
  const line = ([name, value]: [string, string]): string => `${name} = ${value.replaceAll('\n', '\n\t')}\n`;
  const inOrder = [...sections].sort(([a], [b]) => Number(b === DEFAULT) - Number(a === DEFAULT));
  return inOrder.map(([name, options]) => `[${name}]\n${[...options].map(line).join('')}\n`).join('');
}
