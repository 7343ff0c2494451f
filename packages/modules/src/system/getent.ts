import { type Dict, defineModule, ModuleFailure, split, splitLines, type Value } from '@understudy/core';
import { option, runTool } from '../shared/commands.ts';

const WITH_COLONS = ['passwd', 'shadow', 'group', 'gshadow'];
const NOT_FOUND = 2;
const COMPLAINTS: Readonly<Record<number, string>> = {
  1: 'Missing arguments, or database unknown.',
  [NOT_FOUND]: 'One or more supplied key could not be found in the database.',
  3: 'Enumeration not supported on this database.',
};

export default defineModule({
  name: 'ansible.builtin.getent',
  summary: 'Reads a database of the name service into the fact `getent_DATABASE`.',
  parameters: {
    properties: {
      database: { type: 'string', description: 'The database, such as `passwd` or `hosts`.' },
      key: { type: 'string', description: 'The entry to read. Without it, all are read.' },
      service: { type: 'string', description: 'The one service to ask, such as `files`.' },
      split: {
        type: 'string',
        description: 'What separates the fields: by default a colon for accounts, else spaces.',
      },
      fail_key: { type: 'boolean', default: true, description: 'Fail if the key is not found.' },
    },
    required: ['database'],
  },
  returns: { ansible_facts: 'The fields of each entry, by its first. A repeated entry gives a list of such lists.' },
  supportsCheckMode: true,
  kind: 'facts',

  async run({ params, host }) {
    const { database, key } = params;
    const argv = ['getent', database, ...(key === undefined ? [] : [key]), ...option('-s', params.service)];
    const { rc, stdout } = await runTool(host, argv, { readOnly: true });
    const facts = (entries: Dict) => ({ ansible_facts: { [`getent_${database}`]: entries } });
    if (rc === 0) return facts(readEntries(stdout, params.split ?? (WITH_COLONS.includes(database) ? ':' : undefined)));
    const msg = COMPLAINTS[rc] ?? 'Unexpected failure!';
    if (rc === NOT_FOUND && !params.fail_key) return { ...facts(new Map([[key ?? null, null]])), msg };
    throw new ModuleFailure(msg);
  },
});

export function readEntries(output: string, separator: string | undefined): Dict {
  const records = new Map<string, string[][]>();
  for (const line of splitLines(output)) {
    const [key = '', ...fields] = split(line, separator);
    records.set(key, [...(records.get(key) ?? []), fields]);
  }
  return new Map<Value, Value>([...records].map(([key, all]) => [key, all.length > 1 ? all : all.flat()]));
}
