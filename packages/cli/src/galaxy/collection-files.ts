import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Dict, fnmatch, isDict, toDict, toJson, toStr, UnderstudyError, type Value } from '@understudy/core';
import { readMetadata } from './installation.ts';
import { text } from './requirements.ts';
import { install } from './staging.ts';

/** A collection in a folder: built, with a MANIFEST.json, or as source, with a galaxy.yml. */
export interface CollectionFolder {
  readonly name: string;
  readonly version: string;
  readonly dependencies: Value | undefined;
  readonly folder: string;
  readonly info: Dict;
}

const NEVER_BUILT = [
  'galaxy.yml',
  'galaxy.yaml',
  '*.pyc',
  '*.retry',
  '__pycache__',
  '*/__pycache__',
  '.tox',
  'tests/output',
  '*.tar.gz',
];

/** A manifest has these keys, even if galaxy.yml does not. */
const UNSET = {
  ...{ tags: [], license: [], dependencies: {}, description: null, license_file: null },
  ...{ repository: null, documentation: null, homepage: null, issues: null },
};

export function readCollection(folder: string): CollectionFolder | undefined {
  const manifest = readMetadata(folder, 'MANIFEST.json');
  const info = isDict(manifest) ? manifest.get('collection_info') : readMetadata(folder, 'galaxy.yml');
  if (!isDict(info)) return undefined;
  const name = `${text(info, 'namespace')}.${text(info, 'name')}`;
  if (!/^\w+\.\w+$/.test(name))
    throw new UnderstudyError('failed', `'${name}' in ${folder} is not a valid name for a collection`);
  return { name, version: text(info, 'version') ?? '*', dependencies: info.get('dependencies'), folder, info };
}

/** The collection in a folder or, failing that, those in the folders just below it. */
export function collectionsIn(folder: string): CollectionFolder[] {
  const own = readCollection(folder);
  return own ? [own] : subfolders(folder).flatMap((name) => readCollection(join(folder, name)) ?? []);
}

/** What is in an `ansible_collections` folder. */
export function installedIn(root: string): Pick<CollectionFolder, 'name' | 'version' | 'dependencies'>[] {
  return subfolders(root).flatMap((namespace) =>
    subfolders(join(root, namespace)).map((name) => {
      const { version = '*', dependencies } = readCollection(join(root, namespace, name)) ?? {};
      return { name: `${namespace}.${name}`, version, dependencies };
    }),
  );
}

function subfolders(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => /^\w[\w-]*$/.test(name)) : [];
  return names.filter((name) => statSync(join(folder, name), { throwIfNoEntry: false })?.isDirectory()).sort();
}

/** Source is built on the way, so that ansible-galaxy finds what it would have installed itself. */
export function installCollection({ folder, info }: CollectionFolder, destination: string): void {
  if (existsSync(join(folder, 'MANIFEST.json'))) {
    install(folder, destination, () => {});
    return;
  }
  const ignored = [...NEVER_BUILT, ...[info.get('build_ignore') ?? []].flat().map(toStr)];
  install(
    folder,
    destination,
    (draft) => writeManifests(draft, info),
    (path) => !ignored.some((pattern) => fnmatch(path, pattern)),
  );
}

function writeManifests(folder: string, info: Dict): void {
  const entry = (name: string): Dict => {
    const isFile = statSync(join(folder, name), { throwIfNoEntry: false })?.isFile();
    const sum = isFile
      ? createHash('sha256')
          .update(readFileSync(join(folder, name)))
          .digest('hex')
      : null;
    return toDict({
      name,
      ftype: isFile ? 'file' : 'dir',
      chksum_type: sum && 'sha256',
      chksum_sha256: sum,
      format: 1,
    });
  };
  const files = ['.', ...readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()].map(entry);
  writeFileSync(join(folder, 'FILES.json'), toJson(toDict({ files, format: 1 }), { indent: 1 }));
  const described = new Map([...toDict(UNSET), ...[...info].filter(([key]) => key !== 'build_ignore')]);
  const manifest = toDict({ collection_info: described, file_manifest_file: entry('FILES.json'), format: 1 });
  writeFileSync(join(folder, 'MANIFEST.json'), toJson(manifest, { indent: 1 }));
}
