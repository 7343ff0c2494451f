import { dirname, resolve } from 'node:path';
import { collectionOfPath } from '../config/collections.ts';
import { expandPath, isFile, statOf } from '../config/paths.ts';
import { UnderstudyError } from '../errors/error.ts';
import { toStr, typeName } from '../values/repr.ts';
import { type Dict, isDict } from '../values/value.ts';
import { Stack } from '../variables/layers.ts';
import { copyOrigins, originOf } from '../yaml/origins.ts';
import { type PlaybookServices, tolerating } from './context.ts';
import { addKeywords, checkKeywords, varsOf } from './inherited.ts';
import { parseError, spread } from './located.ts';
import type { Play, Playbook } from './model.ts';
import { loadPlay, type PlaySetting } from './play.ts';
import { modernPlay } from './removed-forms.ts';
import { splitWords } from './split-arguments.ts';

const IMPORT_KEYS = ['import_playbook', 'ansible.builtin.import_playbook', 'ansible.legacy.import_playbook'];

/** The file of a playbook that is named on the command line: by its path, or as `namespace.collection.playbook`. */
export function findPlaybook(
  name: string,
  { collections, settings }: Pick<PlaybookServices, 'collections' | 'settings'>,
): string {
  const file = collections.find('playbooks', name) ?? resolve(settings.cwd, name);
  const info = statOf(file);
  if (!info) throw new UnderstudyError('file-not-found', `the playbook: ${name} could not be found`);
  if (!info.isFile() && !info.isFIFO())
    throw new UnderstudyError('file-not-found', `the playbook: ${name} does not appear to be a file`);
  return file;
}

/** Reads a playbook with all that it imports. */
export async function loadPlaybook(name: string, services: PlaybookServices): Promise<Playbook> {
  const file = findPlaybook(name, services);
  const loaded = await loadPlays(file, { keywords: new Map(), vars: [] }, [], services);
  const plays = loaded.map((play, index) => ({ ...play, place: `${index + 1}/${loaded.length}` }));
  return { name: file === resolve(services.settings.cwd, name) ? name : file, file, plays };
}

type Imported = Omit<PlaySetting, 'folder'>;

async function loadPlays(
  file: string,
  outer: Imported,
  importers: readonly string[],
  services: PlaybookServices,
): Promise<Play[]> {
  const folder = dirname(file);
  const collection = collectionOfPath(file);
  services.collections.addPlaybookFolder(folder);
  services.pluginFolders.add(folder);
  const keywords = new Map(outer.keywords).set(
    'collections',
    collection ? [{ value: collection, origin: undefined }] : [],
  );

  const plays: Play[] = [];
  for (const written of entriesIn(file, services)) {
    const entry = modernPlay(written, services.deprecate);
    const key = IMPORT_KEYS.find((each) => entry.has(each));
    const setting = { ...outer, keywords, folder };
    services.variables.usePlaybookFolder(folder);
    const load = async (): Promise<Play[]> =>
      key
        ? importPlays(entry, key, setting, [...importers, file], services)
        : [await loadPlay(entry, setting, services)];
    plays.push(...(await tolerating(services, load)));
  }
  return plays;
}

function entriesIn(file: string, { files }: PlaybookServices): Dict[] {
  const value = files.load(file);
  const at = { origin: { file } };
  if (value === null) throw parseError(`Empty playbook, nothing to do: ${file}`, at);
  if (!Array.isArray(value))
    throw parseError(`A playbook must be a list of plays, got a <class '${typeName(value)}'> instead: ${file}`, at);
  if (value.length === 0) throw parseError(`A playbook must contain at least one play: ${file}`, at);
  return spread({ value, ...at }).map((entry) => {
    if (isDict(entry.value)) return entry.value;
    throw parseError("playbook entries must be either a valid play or an 'import_playbook' statement", entry);
  });
}

async function importPlays(
  entry: Dict,
  key: string,
  outer: PlaySetting,
  importers: readonly string[],
  services: PlaybookServices,
): Promise<Play[]> {
  const origin = originOf(entry, key);
  const written = entry.get(key);
  if (typeof written !== 'string')
    throw parseError('playbook import parameter must be a string indicating a file path', { origin });
  const rest = copyOrigins(entry, new Map([...entry].filter(([name]) => name !== key)));
  checkKeywords(rest, 'PlaybookInclude', 'role');

  const vars = [...outer.vars, varsOf(rest)];
  const scope = services.variables.scope(undefined, { playVars: new Stack(vars, services.variables.behaviour) });
  // Words after the name were once parameters, and now mean nothing.
  const first = splitWords(written.trim(), origin)[0]?.text ?? '';
  const name = toStr((await services.templar.render(first, scope, origin)).value);
  const file = services.collections.find('playbooks', name) ?? expandPath(name, services.settings, outer.folder);
  if (!isFile(file))
    throw new UnderstudyError('file-not-found', `Could not find or access '${file}' on the Ansible Controller.`, {
      origin,
    });
  if (importers.includes(file)) throw parseError(`The playbook ${file} imports itself`, { origin });

  // Ansible takes other keywords here, and does nothing with them.
  const handedDown = copyOrigins(rest, new Map([...rest].filter(([name]) => name === 'when' || name === 'tags')));
  return loadPlays(file, { keywords: addKeywords(outer.keywords, handedDown, 'role'), vars }, importers, services);
}
