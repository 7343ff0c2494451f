import { suggest } from '@understudy/core';

export interface Flag {
  /** Such as `-i --inventory`. */
  readonly names: string;
  /** What its value is called in the help. Without it, the flag takes none. */
  readonly value?: string;
  readonly help: string;
}

export type Flags = Readonly<Record<string, Flag>>;

/** The command line was wrong. Like Ansible, the command then prints its usage and exits with 2. */
export class UsageError extends Error {}

/** What was given for each flag, and the other words. */
export class Arguments<Name extends string> {
  readonly positional: string[] = [];
  private readonly given = new Map<string, string[]>();

  /** Reads words as Python's argparse does: flags anywhere, `-vvv`, `-f10`, `--flag=value`, and unambiguous prefixes. */
  constructor(
    private readonly flags: Readonly<Record<Name, Flag>>,
    words: readonly string[],
  ) {
    const rest = [...words];
    for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
      if (word === '--') this.positional.push(...rest.splice(0));
      else if (/^-\S/.test(word) && !/^-\d/.test(word)) this.readFlag(word, rest);
      else this.positional.push(word);
    }
  }

  all(name: Name): string[] {
    return this.given.get(name) ?? [];
  }

  last(name: Name): string | undefined {
    return this.all(name).at(-1);
  }

  has(name: Name): boolean {
    return this.given.has(name);
  }

  /** True if it was given, and otherwise no opinion, so that a setting can decide. */
  enabled(name: Name): true | undefined {
    return this.has(name) || undefined;
  }

  integer(name: Name): number | undefined {
    const text = this.last(name);
    if (text === undefined || /^-?\d+$/.test(text)) return text === undefined ? undefined : Number(text);
    throw new UsageError(`argument ${this.flags[name].names.replaceAll(' ', '/')}: invalid int value: '${text}'`);
  }

  /** Some of the flags again as words, to hand on to another command. */
  words(names: readonly Name[]): string[] {
    return names.flatMap((name) => {
      const long = this.flags[name].names.split(' ').at(-1) ?? '';
      return this.all(name).map((value) => (this.flags[name].value === undefined ? long : `${long}=${value}`));
    });
  }

  private readFlag(word: string, rest: string[]): void {
    const isLong = word.startsWith('--');
    const [, spelt = word, attached] = (isLong ? /^([^=]+)(?:=(.*))?$/s : /^(-.)=?(.+)?$/s).exec(word) ?? [];
    const [name, flag] = this.find(spelt);
    const value = flag.value === undefined ? '' : (attached ?? rest.shift());
    if (value === undefined) throw new UsageError(`argument ${spelt}: expected one argument`);
    this.given.set(name, [...(this.given.get(name) ?? []), value]);
    if (flag.value !== undefined || attached === undefined) return;
    if (isLong) throw new UsageError(`argument ${spelt}: ignored explicit argument '${attached}'`);
    rest.unshift(`-${attached}`);
  }

  private find(spelt: string): [string, Flag] {
    const entries: [string, Flag][] = Object.entries(this.flags);
    const having = (test: (name: string) => boolean): [string, Flag][] =>
      entries.filter(([, { names }]) => names.split(' ').some(test));
    const exact = having((name) => name === spelt);
    const [found, ...others] =
      exact.length > 0 ? exact : having((name) => spelt.startsWith('--') && name.startsWith(spelt));
    if (found && others.length === 0) return found;
    if (found)
      throw new UsageError(
        `ambiguous option: ${spelt} could match ${[found, ...others].map(([, { names }]) => names).join(', ')}`,
      );
    const hint = suggest(
      spelt,
      entries.flatMap(([, { names }]) => names.split(' ')),
    );
    throw new UsageError(`unrecognized arguments: ${spelt}${hint ? `. ${hint}` : ''}`);
  }
}

export function describeFlags(flags: Flags): string {
  const rows = Object.values(flags).map(
    ({ names, value, help }) => [`  ${names.replaceAll(' ', ', ')}${value ? ` ${value}` : ''}`, help] as const,
  );
  const width = 34;
  return rows
    .map(([left, help]) => (left.length < width ? left.padEnd(width) : `${left}\n${' '.repeat(width)}`) + help)
    .join('\n');
}
