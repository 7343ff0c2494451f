import { GENERAL_LOOKUPS } from '../community/catalog.ts';
import type { PluginTable } from '../context.ts';
import { COMMAND_LOOKUPS } from './commands.ts';
import { FILE_LOOKUPS } from './files.ts';
import { LIST_LOOKUPS } from './lists.ts';
import { password } from './password.ts';
import { sequence } from './sequence.ts';
import { sops } from './sops.ts';
import { TABLE_LOOKUPS } from './tables.ts';
import { url } from './url.ts';
import { VARIABLE_LOOKUPS } from './variables.ts';

/** Every lookup, by collection. A lookup takes its terms as arguments and its options as keywords, and gives a list. */
export const LOOKUPS: Readonly<Record<string, PluginTable>> = {
  'ansible.builtin': {
    ...COMMAND_LOOKUPS,
    ...FILE_LOOKUPS,
    ...LIST_LOOKUPS,
    ...TABLE_LOOKUPS,
    ...VARIABLE_LOOKUPS,
    password,
    sequence,
    url,
  },
  'community.general': GENERAL_LOOKUPS,
  'community.sops': { sops },
};
