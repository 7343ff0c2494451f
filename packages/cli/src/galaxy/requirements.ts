import { existsSync, readFileSync, statSync } from 'node:fs';
import { type Dict, isDict, loadYaml, toStr, UnderstudyError, type Value } from '@understudy/core';

export type SourceKind = 'galaxy' | 'git' | 'archive' | 'folder';

export interface RoleRequirement {
  readonly name: string;
  readonly kind: SourceKind;
  readonly source: string;
  readonly version: string | undefined;
}

export interface CollectionRequirement {
  readonly kind: SourceKind;
  /** A collection's name on Galaxy; otherwise a path or an address. */
  readonly source: string;
  /** A range of versions; for git, a branch, tag or commit. */
  readonly version: string | undefined;
  /** The name or address of the one server to ask. */
  readonly server?: string | undefined;
}

export interface Requirements {
  readonly roles: readonly RoleRequirement[];
  readonly collections: readonly CollectionRequirement[];
}

/** A requirements.yml: a list of roles, or a dict with `roles` and `collections`. */
export function readRequirements(file: string): Requirements {
  if (!existsSync(file)) throw new UnderstudyError('failed', `The requirements file '${file}' does not exist.`);
  const content = loadYaml(readFileSync(file, 'utf8'), { file });
  const parts: Value = Array.isArray(content) ? new Map([['roles', content]]) : content;
  if (!isDict(parts)) throw new UnderstudyError('failed', `No requirements found in file '${file}'`);
  const stranger = [...parts.keys()].find((key) => key !== 'roles' && key !== 'collections');
  if (stranger !== undefined)
    throw new UnderstudyError(
      'failed',
      `Expecting only 'roles' and/or 'collections' as base keys in the requirements file. Found: ${toStr(stranger)}`,
    );
  const listOf = (key: string): Value[] => [parts.get(key) ?? []].flat();
  const rolesOf = (entry: Value): readonly RoleRequirement[] =>
    isDict(entry) && entry.has('include')
      ? readRequirements(text(entry, 'include') ?? '').roles
      : [roleRequirement(entry)];
  return { roles: listOf('roles').flatMap(rolesOf), collections: listOf('collections').map(collectionRequirement) };
}

/** `SOURCE[,VERSION[,NAME]]`, or a dict with `src`, `version`, `name` and `scm`. */
export function roleRequirement(written: Value): RoleRequirement {
  const entry: Dict = isDict(written) ? written : new Map([['src', written]]);
  const [given = '', version, name] = (text(entry, 'src') ?? text(entry, 'role') ?? text(entry, 'name') ?? '')
    .split(',')
    .map((part) => part.trim());
  const [, prefix, source = given] = /^(git|hg)\+(.*)/.exec(given) ?? [];
  const scm =
    text(entry, 'scm') ?? prefix ?? (/^https?:\/\/github\.com\/.*(?<!\.tar\.gz)$/.test(source) ? 'git' : undefined);
  if (scm !== undefined && scm !== 'git')
    throw new UnderstudyError('unsupported', `Understudy installs roles from git, but not from '${scm}': ${source}`);
  return {
    name:
      (entry.has('src') ? text(entry, 'name') : undefined) ??
      name ??
      source
        .replace(/\/+$/, '')
        .replace(/.*[/:]/, '')
        .replace(/(\.git|\.tar\.gz|\.tar)$/, ''),
    kind: scm ?? kindOf(source),
    source,
    version: text(entry, 'version') || version || undefined,
  };
}

const COLLECTION_TYPES: Readonly<Record<string, SourceKind>> = {
  galaxy: 'galaxy',
  git: 'git',
  file: 'archive',
  url: 'archive',
  dir: 'folder',
  subdirs: 'folder',
};

/** `NAME[:RANGE]`, `git+URL[,REF]`, a path or an address; or a dict with `name`, `version`, `type` and `source`. */
export function collectionRequirement(written: Value): CollectionRequirement {
  const entry: Dict = isDict(written) ? written : new Map([['name', written]]);
  const [type, origin, version] = ['type', 'source', 'version'].map((key) => text(entry, key));
  const name = text(entry, 'name') ?? origin ?? '';
  const stated = type === undefined ? undefined : COLLECTION_TYPES[type];
  if (type !== undefined && !stated)
    throw new UnderstudyError(
      'failed',
      `The type of a collection is one of ${Object.keys(COLLECTION_TYPES).join(', ')}, not '${type}'`,
    );

  const location = stated && stated !== 'galaxy' ? (origin ?? name) : name;
  const kind = stated ?? (/^git[+@]/.test(location) ? 'git' : kindOf(location));
  if (kind === 'git') {
    const [source = '', ref] = location.replace(/^git\+/, '').split(',');
    return { kind, source, version: ref ?? version };
  }
  if (kind !== 'galaxy') return { kind, source: location, version };
  const [, source, range] = /^(\w+\.\w+):?(.*)$/.exec(name) ?? [];
  if (source === undefined)
    throw new UnderstudyError(
      'failed',
      `'${name}' is neither a collection's name (namespace.name), nor a file, a folder or an address`,
    );
  return { kind, source, version: range || version, server: origin };
}

function kindOf(source: string): SourceKind {
  if (source.includes('://')) return 'archive';
  const info = statSync(source, { throwIfNoEntry: false });
  if (info?.isFile()) return 'archive';
  return info && source.includes('/') ? 'folder' : 'galaxy';
}

export function text(dict: Value | undefined, key: string): string | undefined {
  const value = isDict(dict) ? dict.get(key) : undefined;
  return value === undefined || value === null ? undefined : toStr(value);
}
