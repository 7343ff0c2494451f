import { iniSection, parseIni, UnderstudyError } from '@understudy/core';

export type IniSections = Map<string, Map<string, string>>;

/** Each section's values, with those of `[DEFAULT]`. Undefined for text that Python's configparser refuses. */
export function tryIni(text: string): IniSections | undefined {
  try {
    const file = parseIni(text);
    const valuesOf = (name: string): Map<string, string> =>
      new Map([...iniSection(file, name)].map(([key, value]) => [key, value ?? '']));
    return new Map([...file.keys()].filter((name) => name !== 'DEFAULT').map((name) => [name, valuesOf(name)]));
  } catch (error) {
    if (error instanceof UnderstudyError) return undefined;
    throw error;
  }
}

/** As Python's configparser writes it. */
export function formatIni(sections: IniSections): string {
  const line = ([name, value]: [string, string]): string => `${name} = ${value.replaceAll('\n', '\n\t')}\n`;
  return [...sections].map(([name, options]) => `[${name}]\n${[...options].map(line).join('')}\n`).join('');
}
