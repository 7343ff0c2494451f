import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { statOf } from '../config/paths.ts';
import type { Settings } from '../config/settings.ts';
import { messageOf, UnderstudyError } from '../errors/error.ts';
import { withoutBuiltinPrefix } from '../values/builtin-prefix.ts';
import { fromJson, toJson } from '../values/json.ts';
import { type Dict, isDict, type Value } from '../values/value.ts';

/** Ansible's jsonfile cache: one file of facts for each host, which both programs read and write. */
export class FactCache {
  private constructor(
    private readonly folder: string,
    private readonly prefix: string,
    /** Seconds; 0 is for ever. */
    private readonly lifetime: number,
    private readonly warn: (message: string) => void,
    private readonly isReadOnly: boolean,
  ) {}

  /** Undefined when facts are only kept in memory. */
  static open(settings: Settings, warn: (message: string) => void, isReadOnly = false): FactCache | undefined {
    if (withoutBuiltinPrefix(settings.get('CACHE_PLUGIN')) !== 'jsonfile') return undefined;
    const folder = settings.get('CACHE_PLUGIN_CONNECTION');
    if (folder === undefined) {
      throw new UnderstudyError(
        'usage',
        "The jsonfile fact cache needs the setting 'fact_caching_connection', a folder to write in",
      );
    }
    // The setting has a default, but jsonfile does not use it.
    const prefix = settings.isSet('CACHE_PLUGIN_PREFIX') ? settings.get('CACHE_PLUGIN_PREFIX') : '';
    return new FactCache(folder, prefix, settings.get('CACHE_PLUGIN_TIMEOUT'), warn, isReadOnly);
  }

  read(host: string): Dict | undefined {
    const file = this.fileOf(host);
    const info = statOf(file);
    if (!info?.isFile() || (this.lifetime > 0 && Date.now() - info.mtimeMs > this.lifetime * 1000)) return undefined;
    try {
      const facts = unwrap(fromJson(readFileSync(file, 'utf8')));
      if (isDict(facts)) return facts;
      throw new Error('it holds no JSON object');
    } catch (error) {
      throw new UnderstudyError('file-unreadable', `The fact cache file ${file} cannot be read: ${messageOf(error)}`, {
        hint: 'Remove it, or run with --flush-cache.',
      });
    }
  }

  write(host: string, facts: Dict): void {
    if (this.isReadOnly) return;
    const temporary = join(this.folder, `.${randomUUID()}`);
    try {
      mkdirSync(this.folder, { recursive: true });
      writeFileSync(temporary, toJson(facts, { indent: 4, sortKeys: true }), { mode: 0o644, flag: 'wx' });
      renameSync(temporary, this.fileOf(host));
    } catch (error) {
      this.warn(`The facts of ${host} could not be cached in ${this.folder}: ${messageOf(error)}`);
    }
  }

  remove(host: string): void {
    if (!this.isReadOnly) rmSync(this.fileOf(host), { force: true });
  }

  /** A host's name may come from add_host, so it is kept from naming another folder. */
  private fileOf(host: string): string {
    return join(this.folder, (this.prefix + host).replaceAll('/', '%2F'));
  }
}

/** Ansible marks untrusted text as an object with one key. All cached facts are untrusted here, so the mark can go. */
function unwrap(value: Value): Value {
  if (Array.isArray(value)) return value.map(unwrap);
  if (!isDict(value)) return value;
  return value.get('__ansible_unsafe') ?? new Map([...value].map(([key, member]) => [key, unwrap(member)]));
}
