import { type DataObject, defineModule, type ModuleContext, ModuleFailure, type ParamsOf } from '@understudy/core';
import { option, READ_ONLY, runTool, when } from '../shared/commands.ts';
import { TextFile } from '../shared/files/text-file.ts';
import { allGroups, findGroup, type Group } from './accounts/database.ts';
import { loginDefault, type Toolset, toolsetOf } from './accounts/tools.ts';

const parameters = {
  properties: {
    name: { type: 'string', description: 'The group.' },
    state: { type: 'string', enum: ['absent', 'present'], default: 'present', description: 'Whether it should exist.' },
    gid: { type: 'integer', description: 'Its id.' },
    non_unique: { type: 'boolean', default: false, description: 'Allow an id that another group has.' },
    system: { type: 'boolean', default: false, description: 'Create it as a system group.' },
    gid_min: { type: 'integer', description: 'The lowest id that a new group may be given.' },
    gid_max: { type: 'integer', description: 'The highest id that a new group may be given.' },
    force: { type: 'boolean', default: false, description: "Remove it even if it is a user's primary group." },
    local: { type: 'boolean', default: false, description: "Look only in /etc/group, and use libuser's tools." },
  },
  required: ['name'],
  requiredIf: [{ name: 'non_unique', value: true, requires: ['gid'] }],
} as const;

type Params = ParamsOf<typeof parameters>;

export default defineModule({
  name: 'ansible.builtin.group',
  summary: 'Creates, renumbers and removes a group.',
  notes: ["The recorded cases use shadow's tools. The commands for BusyBox and libuser are tested as data."],
  parameters,
  returns: { name: 'The group.', state: 'As given.', gid: 'Its id, if it exists.', system: 'As given, if it exists.' },
  supportsCheckMode: true,
  plan: 'overlay',
  overlaps: true,

  async run(context) {
    const { params, host, checkMode } = context;
    const { name, state, local } = params;
    checkLocal(params);
    const [group, tools] = await Promise.all([findGroup(host, name, local), toolsetOf(host, local)]);
    // As in Ansible, a host without libuser fails even where nothing is to change.
    if (tools === 'libuser' && group && state === 'present') await runTool(host, ['lgroupmod', '--usage'], READ_ONLY);
    const groupResult = (now: Group | undefined) => ({
      name,
      state,
      ...(now && { system: params.system, gid: now.gid }),
    });
    const renumbers = group !== undefined && state === 'present' && (params.gid ?? group.gid) !== group.gid;
    if (!renumbers && (group !== undefined) === (state === 'present')) return { changed: false, ...groupResult(group) };
    if (checkMode) return { changed: true, ...(renumbers && groupResult(group)) };

    if (state === 'present' && (local || (renumbers && tools === 'busybox'))) await requireFreeId(context, tools);
    const printed =
      renumbers && tools === 'busybox'
        ? await renumberInFile(context)
        : await runCommand(context, groupCommand(params, tools, renumbers));
    return { changed: true, ...printed, ...groupResult(await findGroup(host, name, local)) };
  },
});

function checkLocal(params: Params): void {
  if (!params.local) return;
  if (params.force)
    throw new ModuleFailure('force is not a valid option for local, force=True and local=True are mutually exclusive');
  for (const name of ['gid_min', 'gid_max'] as const) {
    if (params[name] !== undefined) throw new ModuleFailure(`'${name}' can not be used with 'local'`);
  }
}

/** The command that removes, renumbers or creates the group. */
export function groupCommand(params: Params, tools: Toolset, exists: boolean): string[] {
  const { name, gid } = params;
  const program = (verb: string): string =>
    ({ shadow: `group${verb}`, libuser: `lgroup${verb}`, busybox: `${verb}group` })[tools];
  if (params.state === 'absent') return [program('del'), ...when(params.force && tools === 'shadow', '-f'), name];
  const id = [...option('-g', gid), ...when(params.non_unique && tools !== 'busybox', '-o')];
  if (exists) return [program('mod'), ...id, name];
  const range = [...loginDefault('GID_MIN', params.gid_min), ...loginDefault('GID_MAX', params.gid_max)];
  return [program('add'), ...id, ...when(params.system, tools === 'busybox' ? '-S' : '-r'), ...range, name];
}

async function runCommand({ host, params }: ModuleContext<Params>, argv: readonly string[]): Promise<DataObject> {
  const { rc, stdout, stderr } = await runTool(host, argv, { isolated: true });
  if (rc !== 0) throw new ModuleFailure(stderr, { name: params.name });
  return { stdout: stdout || undefined, stderr: stderr || undefined };
}

/** Only shadow's tools check this themselves. */
async function requireFreeId({ host, params }: ModuleContext<Params>, tools: Toolset): Promise<void> {
  if (!params.gid || (params.non_unique && tools === 'busybox')) return;
  const other = (await allGroups(host)).find(({ name, gid }) => gid === params.gid && name !== params.name);
  if (other) throw new ModuleFailure(`GID '${params.gid}' already exists with group '${other.name}'`);
}

/** BusyBox has no `groupmod`. */
async function renumberInFile(context: ModuleContext<Params>): Promise<undefined> {
  const { name, gid } = context.params;
  const file = await TextFile.open(context, '/etc/group');
  const rows = (file.text ?? '').split('\n').map((line) => line.split(':'));
  await file.save(rows.map((row) => (row[0] === name ? row.with(2, String(gid)) : row).join(':')).join('\n'));
}
