import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UnderstudyError } from '../errors/error.ts';
import { parseBoolean } from '../values/convert.ts';
import { type IniFile, iniSection, parseConfig } from './ini.ts';
import { expandPath, isFile, isFolder, type Surroundings, statOf } from './paths.ts';
import { SETTINGS, type SettingName, type SettingSpec, type SettingTypes, type SettingValue } from './table.ts';

type AnySetting = SettingTypes[keyof SettingTypes] | undefined;

/** Values that beat the environment and the file, as command-line flags do. */
export type SettingOverrides = { readonly [Name in SettingName]?: SettingValue<Name> | undefined };

interface Resolved {
  readonly value: AnySetting;
  /** `default`, `option`, `env: NAME` or the file's path. */
  readonly source: string;
}

/** ansible.cfg and ANSIBLE_*, as one table. */
export class Settings implements Surroundings {
  readonly cwd: string;
  readonly environment: Surroundings['environment'];
  /** The ansible.cfg in use. */
  readonly file: string | undefined;
  private readonly ini: IniFile;
  private readonly resolved = new Map<SettingName, Resolved>();

  constructor(surroundings: Surroundings, overrides: SettingOverrides, warn: (message: string) => void) {
    this.cwd = surroundings.cwd;
    this.environment = surroundings.environment;
    this.file = findConfigFile(surroundings, warn);
    this.ini = this.file === undefined ? new Map() : parseConfig(readFileSync(this.file, 'utf8'), this.file);
    for (const [name, value] of Object.entries(overrides)) {
      if (isSettingName(name) && value !== undefined) this.resolved.set(name, { value, source: 'option' });
    }
  }

  get<Name extends SettingName>(name: Name): SettingValue<Name> {
    return this.resolve(name).value as SettingValue<Name>;
  }

  source(name: SettingName): string {
    return this.resolve(name).source;
  }

  isSet(name: SettingName): boolean {
    return this.source(name) !== 'default';
  }

  /** For names that come from a playbook or a plugin. */
  lookup(name: string): AnySetting {
    if (name === 'CONFIG_FILE') return this.file;
    return isSettingName(name) ? this.get(name) : undefined;
  }

  /** An entry of a section that the table cannot list, such as `[galaxy_server.NAME]`. */
  entry(section: string, key: string): string | undefined {
    return this.ini.has(section) ? (iniSection(this.ini, section).get(key) ?? undefined) : undefined;
  }

  private resolve(name: SettingName): Resolved {
    const resolved = this.resolved.get(name) ?? this.read(name, SETTINGS[name]);
    this.resolved.set(name, resolved);
    return resolved;
  }

  private read(name: SettingName, { type, env, ini, fallback }: SettingSpec): Resolved {
    const from = (source: string, text: string, base = this.cwd): Resolved => {
      const value = this.convert(type, text, base);
      if (value !== undefined) return { value, source };
      throw new UnderstudyError(
        'usage',
        `Invalid value for the setting ${name} (from ${source}): '${text}' is no ${type}`,
      );
    };
    const variable = env.findLast((each) => this.environment[each] !== undefined);
    if (variable !== undefined) return from(`env: ${variable}`, this.environment[variable] ?? '');

    const written = ini.map((key) => this.entry(...splitKey(key))).findLast((text) => text !== undefined);
    if (written !== undefined && this.file)
      return from(this.file, written.replace(/^(["'])(.*)\1$/s, '$2'), dirname(this.file));

    if (fallback === undefined) return { value: undefined, source: 'default' };
    return from(
      'default',
      fallback.replace('{home}', () => this.get('ANSIBLE_HOME')),
    );
  }

  private convert(type: keyof SettingTypes, text: string, base: string): AnySetting {
    const path = (each: string): string => expandPath(each.replace('{{CWD}}', this.cwd), this, base);
    const split = (separator: string): string[] =>
      text
        .split(separator)
        .map((each) => each.trim())
        .filter(Boolean);
    switch (type) {
      case 'string':
        return text;
      case 'boolean':
        return parseBoolean(text) ?? false;
      case 'integer':
        return /^\s*[-+]?\d+(\.0*)?\s*$/.test(text) ? Number(text) : undefined;
      case 'list':
        return split(',').map((each) => each.replace(/^(["'])(.*)\1$/, '$2'));
      case 'path':
        return path(text);
      case 'pathspec':
        return split(':').map(path);
      case 'pathlist':
        return split(',').map(path);
    }
  }
}

export function isSettingName(name: string): name is SettingName {
  return Object.hasOwn(SETTINGS, name);
}

function splitKey(key: string): [section: string, key: string] {
  const dot = key.lastIndexOf('.');
  return [key.slice(0, dot), key.slice(dot + 1)];
}

function findConfigFile(surroundings: Surroundings, warn: (message: string) => void): string | undefined {
  const { cwd, environment } = surroundings;
  if (environment.ANSIBLE_CONFIG) {
    const named = expandPath(environment.ANSIBLE_CONFIG, surroundings);
    const file = isFolder(named) ? join(named, 'ansible.cfg') : named;
    if (isFile(file)) return file;
  }
  const here = join(cwd, 'ansible.cfg');
  if (isFile(here)) {
    // Anyone could have put it there, and it can name programs to run.
    if (((statOf(cwd)?.mode ?? 0) & 0o002) === 0) return here;
    warn(`Ansible is being run in a world writable directory (${cwd}), ignoring it as an ansible.cfg source.`);
  }
  return [expandPath('~/.ansible.cfg', surroundings), '/etc/ansible/ansible.cfg'].find(isFile);
}
