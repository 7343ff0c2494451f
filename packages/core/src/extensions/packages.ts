import { dirname } from 'node:path';
import type { Settings } from '../config/settings.ts';
import { UnderstudyError } from '../errors/error.ts';
import type { Author } from './adapters.ts';
import type { PluginsOf } from './define.ts';

export interface Package<Event> {
  readonly plugins: PluginsOf<Event>;
  readonly author: Author;
}

const EMBEDDER: Author = { file: 'the program that started the run', locate: () => undefined };
const KINDS = ['modules', 'filters', 'tests', 'lookups', 'reporters'];

/** What the embedding program gave, then the npm packages that the settings name, found from beside ansible.cfg. */
export async function loadPackages<Event>(
  settings: Settings,
  given: PluginsOf<Event> | undefined,
  loadLibrary: (() => Promise<object>) | undefined,
): Promise<Package<Event>[]> {
  const packages = given ? [{ plugins: given, author: EMBEDDER }] : [];
  for (const name of settings.get('UNDERSTUDY_PLUGINS')) {
    const { loadScript } = await import('./script.ts');
    const script = await loadScript(name, settings.file ? dirname(settings.file) : settings.cwd, await loadLibrary?.());
    if (!KINDS.some((kind) => memberOf(script.exported, kind)))
      throw new UnderstudyError('usage', `The package ${name} exports none of: ${KINDS.join(', ')}`);
    packages.push({ plugins: script.exported as PluginsOf<Event>, author: script });
  }
  return packages;
}

/** An object's own member, never one of its prototype's. */
export function memberOf(table: unknown, name: string): unknown {
  return typeof table === 'object' && table !== null && Object.hasOwn(table, name)
    ? Reflect.get(table, name)
    : undefined;
}
