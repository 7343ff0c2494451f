import { readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { messageOf, UnderstudyError } from '../errors/error.ts';
import type { Origin } from '../errors/origin.ts';
import { checkLimit } from '../values/limits.ts';
import { typeName } from '../values/repr.ts';
import { decodeText } from '../values/text.ts';
import { type Dict, isDict, type Value } from '../values/value.ts';
import { isVaulted, type Vault } from '../vault/vault.ts';
import { loadYaml } from '../yaml/load.ts';
import { isFile, isFolder, namesIn, statOf } from './paths.ts';

/** The YAML and JSON files of a run: decrypted where needed, and parsed once while they are unchanged. */
export class DataFiles {
  private readonly loaded = new Map<string, { readonly stamp: string; readonly value: Value }>();

  constructor(
    private readonly vault: Vault,
    /** Told of a key that a dict has twice. */
    private readonly onDuplicate: (message: string) => void,
  ) {}

  text(file: string, origin?: Origin): string {
    const info = statOf(file);
    if (!info || info.isDirectory()) {
      throw new UnderstudyError('file-not-found', `Could not find or access '${file}' on the Ansible Controller.`, {
        origin,
      });
    }
    checkLimit('fileBytes', info.size, `The size of ${file}`);
    const bytes = read(file, origin);
    return decodeText(isVaulted(bytes) ? this.vault.decrypt(bytes, { file }) : bytes);
  }

  load(file: string, origin?: Origin): Value {
    const info = statOf(file);
    const stamp = `${info?.ino} ${info?.mtimeMs} ${info?.size}`;
    const known = this.loaded.get(file);
    if (known?.stamp === stamp) return known.value;
    const value = loadYaml(this.text(file, origin), { file, warn: this.onDuplicate });
    this.loaded.set(file, { stamp, value });
    return value;
  }

  /** A file of variables. An empty file has none. */
  loadVariables(file: string, origin?: Origin): Dict {
    const value = this.load(file, origin) ?? new Map();
    if (isDict(value)) return value;
    throw new UnderstudyError('parse', `${file} must hold a dictionary of variables, not a ${typeName(value)}`, {
      origin: { file },
    });
  }
}

function read(file: string, origin: Origin | undefined): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    throw new UnderstudyError('file-unreadable', `Could not read '${file}': ${messageOf(error)}`, { origin });
  }
}

/** The file `name` with the first of the extensions that exists or, if that is a folder, every such file below it. */
export function findDataFiles(folder: string, name: string, extensions: readonly string[]): string[] {
  const found = extensions.map((extension) => join(folder, name + extension)).find((path) => statOf(path));
  if (found === undefined) return [];
  return isFolder(found) ? filesBelow(found, extensions) : [found];
}

function filesBelow(folder: string, extensions: readonly string[]): string[] {
  return namesIn(folder).flatMap((name) => {
    const path = join(folder, name);
    if (name.startsWith('.') || name.endsWith('~')) return [];
    if (isFolder(path)) return extname(name) === '' ? filesBelow(path, extensions) : [];
    return isFile(path) && extensions.includes(extname(name)) ? [path] : [];
  });
}
