import { type Dict, escapePattern } from '@understudy/core';
import { when } from '../../shared/commands.ts';
import { dictAt, dictsAt } from '../fields.ts';
import type { Helm } from './program.ts';

/** The release as helm lists it, with its values, if it is in one of these states. */
export async function findRelease(
  helm: Helm,
  name: string,
  states: readonly string[],
  withDefaults = false,
): Promise<Dict | undefined> {
  const filter = ['--filter', `^${escapePattern(name)}$`, ...states.map((state) => `--${state}`)];
  const [release] = dictsAt(await helm.read(['list', '--output=yaml', ...filter]));
  if (!release) return undefined;
  const values = dictAt(await helm.read(['get', 'values', '--output=yaml', name, ...when(withDefaults, '--all')]));
  return release.set('values', values).set('release_values', values);
}
