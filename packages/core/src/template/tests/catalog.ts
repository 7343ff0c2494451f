import { GENERAL_TESTS } from '../community/catalog.ts';
import type { PluginTable } from '../context.ts';
import { ADDRESS_TESTS } from './addresses.ts';
import { FILE_TESTS } from './files.ts';
import { RESULT_TESTS } from './results.ts';
import { TEXT_TESTS } from './text.ts';
import { VALUE_TESTS } from './values.ts';

/** Every test, by collection. Jinja's own count as ansible.builtin. */
export const TESTS: Readonly<Record<string, PluginTable>> = {
  'ansible.builtin': { ...FILE_TESTS, ...RESULT_TESTS, ...TEXT_TESTS, ...VALUE_TESTS },
  'ansible.utils': ADDRESS_TESTS,
  'community.general': GENERAL_TESTS,
};
