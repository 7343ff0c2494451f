import { certificateInfo } from '../certificates/info.ts';
import { GENERAL_FILTERS } from '../community/catalog.ts';
import type { PluginTable } from '../context.ts';
import { passwordHash } from '../passwords/hash.ts';
import { ADDRESS_FILTERS } from './addresses.ts';
import { BASIC_FILTERS } from './basics.ts';
import { DATE_FILTERS } from './dates.ts';
import { DICT_FILTERS } from './dicts.ts';
import { DIGEST_FILTERS } from './digests.ts';
import { NUMBER_FILTERS } from './numbers.ts';
import { PATH_FILTERS } from './paths.ts';
import { RANDOM_FILTERS } from './random.ts';
import { REGEX_FILTERS } from './regex.ts';
import { SELECTION_FILTERS } from './selection.ts';
import { SEQUENCE_FILTERS } from './sequences.ts';
import { SERIALIZATION_FILTERS } from './serialization.ts';
import { SET_FILTERS } from './sets.ts';
import { TEXT_FILTERS } from './text.ts';
import { WEB_FILTERS } from './web.ts';

/** Every filter, by collection. Jinja's own count as ansible.builtin. */
export const FILTERS: Readonly<Record<string, PluginTable>> = {
  'ansible.builtin': {
    ...BASIC_FILTERS,
    ...DATE_FILTERS,
    ...DICT_FILTERS,
    ...DIGEST_FILTERS,
    ...NUMBER_FILTERS,
    ...PATH_FILTERS,
    ...RANDOM_FILTERS,
    ...REGEX_FILTERS,
    ...SELECTION_FILTERS,
    ...SEQUENCE_FILTERS,
    ...SERIALIZATION_FILTERS,
    ...SET_FILTERS,
    ...TEXT_FILTERS,
    ...WEB_FILTERS,
    password_hash: passwordHash,
  },
  'ansible.utils': ADDRESS_FILTERS,
  'community.crypto': { x509_certificate_info: certificateInfo },
  'community.general': GENERAL_FILTERS,
};
