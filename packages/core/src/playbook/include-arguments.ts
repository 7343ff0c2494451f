import type { Origin } from '../errors/origin.ts';
import { toStr, typeName } from '../values/repr.ts';
import { type Dict, isDict } from '../values/value.ts';
import { parseError } from './located.ts';

const ROLE_OPTIONS = [
  'name',
  'tasks_from',
  'vars_from',
  'defaults_from',
  'handlers_from',
  'public',
  'allow_duplicates',
  'rolespec_validate',
];

/** For each way to include: its options, the one that it needs, and another name for that one. */
const FORMS = {
  include_tasks: { options: ['file', 'apply'], target: 'file', alias: '_raw_params' },
  import_tasks: { options: ['file'], target: 'file', alias: '_raw_params' },
  include_role: { options: [...ROLE_OPTIONS, 'apply', 'rescuable'], target: 'name', alias: 'role' },
  import_role: { options: ROLE_OPTIONS, target: 'name', alias: 'role' },
};

/** Checks an include's or import's arguments, and leaves the file in `file` and the role in `name`. */
export function includeArguments(action: keyof typeof FORMS, written: Dict, origin: Origin | undefined): Dict {
  const { options, target, alias } = FORMS[action];
  const args: Dict = new Map([...written].map(([key, value]) => [key === alias ? target : key, value]));
  if (!args.get(target)) {
    throw parseError(
      target === 'file' ? `No file specified for ${action}` : `'name' is a required field for ${action}.`,
      { origin },
    );
  }
  const strangers = [...args.keys()].map(toStr).filter((key) => !options.includes(key));
  if (strangers.length > 0) throw parseError(`Invalid options for ${action}: ${strangers.join(',')}`, { origin });
  for (const [key, value] of args) {
    const expected = key === 'apply' ? 'dict' : toStr(key).endsWith('_from') ? 'string' : undefined;
    if (expected === undefined || (expected === 'dict' ? isDict(value) : typeof value === 'string')) continue;
    throw parseError(`Expected a ${expected} for ${toStr(key)} but got <class '${typeName(value)}'> instead`, {
      origin,
    });
  }
  return args;
}
