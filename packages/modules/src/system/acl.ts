import { defineModule, ModuleFailure, type ParamsOf } from '@understudy/core';
import { READ_ONLY, runChecked, when } from '../shared/commands.ts';
import { statThrough } from '../shared/files/attributes.ts';
import { refuseFirst } from '../shared/refuse-first.ts';

const parameters = {
  properties: {
    path: { type: 'string', format: 'path', aliases: ['name'], description: 'The file or folder.' },
    state: {
      type: 'string',
      enum: ['absent', 'present', 'query'],
      default: 'query',
      description: 'Whether the entry should be there. `query` only reads.',
    },
    etype: { type: 'string', enum: ['group', 'mask', 'other', 'user'], description: 'The kind of entry.' },
    entity: { type: 'string', default: '', description: 'The user or group that it is for.' },
    permissions: { type: 'string', description: 'Any of `r`, `w`, `x` and `X`.' },
    entry: { type: 'string', description: 'Those three in one, with colons between them.' },
    default: {
      type: 'boolean',
      default: false,
      description: "Act on a folder's default list, which new files inherit.",
    },
    follow: { type: 'boolean', default: true, description: 'Follow links.' },
    recursive: { type: 'boolean', default: false, aliases: ['recurse'], description: 'Also act on everything inside.' },
    recalculate_mask: {
      type: 'string',
      enum: ['default', 'mask', 'no_mask'],
      default: 'default',
      description: 'Whether to work out the mask afresh.',
    },
    use_nfsv4_acls: {
      type: 'boolean',
      default: false,
      description: 'Use NFSv4 lists.',
      unsupported: 'only POSIX access lists are implemented',
    },
  },
  required: ['path'],
} as const;

type Params = ParamsOf<typeof parameters>;

export default defineModule({
  name: 'ansible.posix.acl',
  summary: "Sets, removes and reads the entries of a file's access list.",
  parameters,
  returns: { acl: 'The entries afterwards.' },
  supportsCheckMode: true,

  async run({ params, host, checkMode }) {
    const { path, state, recalculate_mask: mask } = params;
    const { entry, isDefault } = entryOf(params);
    const scope = [
      ...when(isDefault, '-d'),
      ...when(params.recursive, '--recursive'),
      ...when(!params.follow, '--physical'),
    ];
    const edit = [
      ...scope,
      state === 'present' ? '-m' : '-x',
      entry,
      ...when(mask !== 'default', `--${mask.replace('_', '-')}`),
      '--',
      path,
    ];
    const read = async (): Promise<string[]> => {
      const { stdout } = await runChecked(
        host,
        ['getfacl', ...scope, '--omit-header', '--absolute-names', '--', path],
        READ_ONLY,
      );
      return stdout
        .trimEnd()
        .split('\n')
        .filter((line, at) => line !== '' || at > 0);
    };
    const reading = Promise.all([
      state === 'query' ? undefined : runChecked(host, ['setfacl', '--test', ...edit], READ_ONLY),
      read(),
    ]);
    const [dryRun, acl] = await reading.catch(async (error: unknown) => {
      throw (await statThrough(host, path)) ? error : new ModuleFailure('Path not found or not accessible.');
    });
    // For each file that would stay as it is, setfacl prints a star in place of both its lists.
    // For a link that it passes over it prints nothing, which Ansible takes for a change too.
    const verdicts = dryRun?.stdout.trimEnd().split('\n') ?? [];
    const changed = verdicts.some((line) => !line.endsWith('*,*'));
    const msg = state === 'query' ? 'current acl' : `${entry} is ${state}`;
    if (!changed || checkMode) return { changed, msg, acl };
    await runChecked(host, ['setfacl', ...edit]);
    return { changed, msg, acl: await read() };
  },
});

function entryOf(params: Params): { readonly entry: string; readonly isDefault: boolean } {
  const { state, entry, etype, entity, permissions } = params;
  const colons = (entry ?? '').split(':').length - 1;
  refuseFirst(
    [state === 'query' && params.recursive, "'recursive' MUST NOT be set when 'state=query'."],
    [
      state === 'query' && params.recalculate_mask !== 'default',
      "'recalculate_mask' MUST NOT be set to 'mask' or 'no_mask' when 'state=query'.",
    ],
    [!entry && state === 'absent' && permissions, "'permissions' MUST NOT be set when 'state=absent'."],
    [!entry && state === 'absent' && !entity, "'entity' MUST be set when 'state=absent'."],
    [!entry && state !== 'query' && !etype, `'etype' MUST be set when 'state=${state}'.`],
    [
      entry && (etype || entity || permissions),
      "'entry' MUST NOT be set when 'entity', 'etype' or 'permissions' are set.",
    ],
    [
      entry && state === 'present' && colons !== 2 && colons !== 3,
      "'entry' MUST have 3 or 4 sections divided by ':' when 'state=present'.",
    ],
    [
      entry && state === 'absent' && colons !== 1 && colons !== 2,
      "'entry' MUST have 2 or 3 sections divided by ':' when 'state=absent'.",
    ],
    [entry && state === 'query', "'entry' MUST NOT be set when 'state=query'."],
  );

  const fields = entry ? entry.split(':') : [etype ?? '', entity, permissions];
  const marked = /^d/i.test(fields[0] ?? '');
  const [kind = '', who, rights] = fields.slice(marked ? 1 : 0);
  const type = parameters.properties.etype.enum.find((name) => name[0] === kind[0]?.toLowerCase()) ?? kind;
  return {
    entry: [type, who, ...when(state === 'present' && Boolean(rights), rights ?? '')].join(':'),
    isDefault: marked || params.default,
  };
}
