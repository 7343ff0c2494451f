import { dictFrom } from '../../values/collections.ts';
import { type PluginTable, pure } from '../context.ts';
import { jsonQuery } from '../json-query/search.ts';
import { cartesian, flattened } from '../lookups/lists.ts';
import { dependent } from './dependent.ts';
import { DURATION_FILTERS } from './durations.ts';
import { binaryFile, fileTree } from './files.ts';
import { FORMAT_FILTERS } from './formats.ts';
import { collectionVersion, isModule } from './installed.ts';
import { KEY_FILTERS } from './keys.ts';
import { LIST_FILTERS } from './lists.ts';
import { mergeVariables } from './merge-variables.ts';
import { randomString } from './random-string.ts';
import { TEXT_FILTERS } from './text.ts';
import { hasType, revealType } from './types.ts';

// community.general's plugins that need no service and no library of Python's.

export const GENERAL_FILTERS: PluginTable = {
  ...DURATION_FILTERS,
  ...FORMAT_FILTERS,
  ...KEY_FILTERS,
  ...LIST_FILTERS,
  ...TEXT_FILTERS,
  dict: pure('sequence', dictFrom),
  json_query: jsonQuery,
  reveal_ansible_type: revealType,
};

export const GENERAL_TESTS: PluginTable = { a_module: isModule, ansible_type: hasType };

export const GENERAL_LOOKUPS: PluginTable = {
  binary_file: binaryFile,
  cartesian,
  collection_version: collectionVersion,
  dependent,
  filetree: fileTree,
  flattened,
  merge_variables: mergeVariables,
  random_string: randomString,
};
