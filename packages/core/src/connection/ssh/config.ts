import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { fnmatch, hasWildcard } from '../../values/fnmatch.ts';
import type { LocalUser } from '../local/user.ts';

/** The settings ask for something that only the system's `ssh` does. The message says what. */
export class NeedsOpenSsh extends Error {}

const SYSTEM_CONFIG = '/etc/ssh/ssh_config';
const DEEPEST_INCLUDE = 16;
/** Options whose values add up. Of any other, the first counts. */
const CUMULATIVE = new Set(['identityfile', 'sendenv']);
const FLAGS_WITH_VALUE: Readonly<Record<string, string>> = {
  c: 'Ciphers',
  F: 'ConfigFile',
  i: 'IdentityFile',
  J: 'ProxyJump',
  l: 'User',
  m: 'MACs',
  p: 'Port',
  S: 'ControlPath',
};
const PLAIN_FLAGS: Readonly<Record<string, string>> = {
  4: 'AddressFamily inet',
  6: 'AddressFamily inet6',
  A: 'ForwardAgent yes',
  a: 'ForwardAgent no',
  C: 'Compression yes',
  q: 'LogLevel QUIET',
  T: 'RequestTTY no',
  v: 'LogLevel DEBUG',
  x: 'ForwardX11 no',
};

/** Whether a name matches one of ssh's patterns, and none of the negated ones. */
export function matchesPatterns(name: string, patterns: readonly string[]): boolean {
  const matches = (pattern: string): boolean => fnmatch(name, pattern.replaceAll('[', '[[]'));
  if (patterns.some((pattern) => pattern.startsWith('!') && matches(pattern.slice(1)))) return false;
  return patterns.some(matches);
}

/** The options that ssh would use for one destination: those of its command line, then those of its files. */
export class SshConfig {
  /** The text after each keyword, by the keyword in lower case. */
  readonly #options = new Map<string, string[]>();

  constructor(
    readonly destination: string,
    commandLine: readonly string[],
    private readonly user: LocalUser,
  ) {
    this.#readCommandLine([...commandLine]);
    const file = this.value('configfile');
    if (file === 'none') return;
    if (file !== undefined && readText(file) === undefined) throw new NeedsOpenSsh(`the unreadable file ${file}`);
    this.#readFile(file ?? join(user.home, '.ssh/config'), join(user.home, '.ssh'), 0);
    if (file === undefined) this.#readFile(SYSTEM_CONFIG, dirname(SYSTEM_CONFIG), 0);
  }

  keywords(): string[] {
    return [...this.#options.keys()];
  }

  /** An option's text as it was written, for one that is a command. */
  text(keyword: string): string | undefined {
    return this.#options.get(keyword)?.[0];
  }

  words(keyword: string): string[] | undefined {
    return this.#options.get(keyword)?.flatMap(splitWords);
  }

  value(keyword: string): string | undefined {
    return this.words(keyword)?.[0];
  }

  flag(keyword: string, otherwise: boolean): boolean {
    const value = this.value(keyword);
    return value === undefined ? otherwise : /^(yes|true)$/i.test(value);
  }

  get hostName(): string {
    const name = this.value('hostname') ?? '%h';
    return name.replace(/%([h%])/g, (_, token) => (token === 'h' ? this.destination : '%'));
  }

  get userName(): string {
    return this.value('user') ?? this.user.name;
  }

  #readCommandLine(words: string[]): void {
    for (let word = words.shift(); word !== undefined; word = words.shift()) {
      const [, flag = '', rest = ''] = /^-(.)(.*)$/s.exec(word) ?? [];
      const [keyword, plain] = [FLAGS_WITH_VALUE[flag], PLAIN_FLAGS[flag]];
      if (flag === 'o') this.#set(...splitLine(rest || (words.shift() ?? '')));
      else if (keyword) this.#set(keyword.toLowerCase(), JSON.stringify(rest || (words.shift() ?? '')));
      else if (plain) this.#set(...splitLine(plain));
      else throw new NeedsOpenSsh(`the argument ${word}`);
      if (plain && rest) words.unshift(`-${rest}`);
    }
  }

  #readFile(path: string, base: string, depth: number): void {
    if (depth > DEEPEST_INCLUDE) throw new NeedsOpenSsh(`the depth at which ${path} is included`);
    let active = true;
    for (const line of readText(path)?.split('\n') ?? []) {
      const [keyword, text] = splitLine(line);
      if (keyword === '' || keyword.startsWith('#')) continue;
      if (keyword === 'host') active = matchesPatterns(this.destination, splitWords(text));
      else if (keyword === 'match') active = this.#matches(splitWords(text));
      else if (!active) continue;
      else if (keyword !== 'include') this.#set(keyword, text);
      else
        for (const file of splitWords(text).flatMap((word) => this.#included(word, base)))
          this.#readFile(file, base, depth + 1);
    }
  }

  #included(word: string, base: string): string[] {
    const path = word.replace(/^~(?=\/)/, this.user.home);
    const [folder, name] = [dirname(isAbsolute(path) ? path : join(base, path)), basename(path)];
    if (hasWildcard(folder) || /[%$~]/.test(path)) throw new NeedsOpenSsh(`Include ${word}`);
    if (!hasWildcard(name)) return [join(folder, name)];
    const names = readNames(folder).filter(
      (each) => fnmatch(each, name) && (name.startsWith('.') || !each.startsWith('.')),
    );
    return names.sort().map((each) => join(folder, each));
  }

  #matches(words: string[]): boolean {
    const subjects = new Map([
      ['host', this.hostName],
      ['originalhost', this.destination],
      ['user', this.userName],
      ['localuser', this.user.name],
    ]);
    for (let word = words.shift(); word !== undefined; word = words.shift()) {
      const criterion = word.replace(/^!/, '').toLowerCase();
      const subject = subjects.get(criterion);
      if (subject === undefined && criterion !== 'all') throw new NeedsOpenSsh(`Match ${criterion}`);
      const met = subject === undefined || matchesPatterns(subject, (words.shift() ?? '').split(','));
      if (met === word.startsWith('!')) return false;
    }
    return true;
  }

  #set(keyword: string, text: string): void {
    // These two compete: whichever comes first is used.
    if (/^proxy(jump|command)$/.test(keyword) && (this.text('proxyjump') ?? this.text('proxycommand'))) return;
    const known = this.#options.get(keyword);
    if (!known) this.#options.set(keyword, [text]);
    else if (CUMULATIVE.has(keyword)) known.push(text);
  }
}

function splitLine(line: string): [keyword: string, text: string] {
  const [, keyword = '', text = ''] = /^([^\s=]*)\s*=?\s*(.*)$/s.exec(line.trim()) ?? [];
  return [keyword.toLowerCase(), text];
}

/** Words may be quoted, and a `#` between them starts a comment. */
function splitWords(text: string): string[] {
  const words = text.match(/(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|\S)+/g) ?? [];
  const comment = words.findIndex((word) => word.startsWith('#'));
  return words.slice(0, comment < 0 ? undefined : comment).map(unquote);
}

function unquote(word: string): string {
  const plain = (text: string): string => text.replace(/\\(["'\\ ])/g, '$1');
  return word.replace(
    /"((?:\\.|[^"\\])*)"|'([^']*)'|\\./g,
    (whole, double, single) => single ?? plain(double ?? whole),
  );
}

/** A file's text, or undefined if it is missing or out of reach: ssh passes over such a file too. */
export function readText(path: string): string | undefined {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return undefined;
  }
}

function readNames(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
