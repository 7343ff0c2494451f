import { type DataObject, type Diff, defineModule, ModuleFailure, type ParamsOf } from '@understudy/core';
import { option, READ_ONLY, runChecked, runTool } from '../shared/commands.ts';
import { statThrough } from '../shared/files/attributes.ts';

const parameters = {
  properties: {
    name: { type: 'string', description: 'The generic name, such as `editor`.' },
    path: { type: 'string', format: 'path', description: 'The real program.' },
    family: { type: 'string', description: 'The family of the alternative, on Red Hat systems.' },
    link: {
      type: 'string',
      format: 'path',
      description: 'The link. It is needed for a new name, and on Red Hat systems.',
    },
    priority: { type: 'integer', description: 'Its priority. A new alternative gets 50.' },
    state: {
      type: 'string',
      enum: ['present', 'selected', 'absent', 'auto'],
      default: 'selected',
      description: '`present` installs it, `selected` also chooses it, and `auto` also lets priorities choose.',
    },
    subcommands: {
      type: 'array',
      aliases: ['slaves'],
      description: 'Links that follow this one.',
      items: {
        type: 'object',
        properties: {
          name: { type: 'string', description: 'The generic name.' },
          path: { type: 'string', format: 'path', description: 'The real file.' },
          link: { type: 'string', format: 'path', description: 'The link.' },
        },
        required: ['name', 'path', 'link'],
      },
    },
  },
  required: ['name'],
  requiredOneOf: [['path', 'family']],
} as const;

type Params = ParamsOf<typeof parameters>;
type Follower = { readonly name: string; readonly path: string; readonly link: string | undefined };
type Alternative = { readonly priority: number; readonly family: string | undefined; readonly followers: Follower[] };

/** What `update-alternatives --display` tells of a name. */
interface LinkGroup {
  readonly mode: string | undefined;
  readonly current: string | undefined;
  readonly link: string | undefined;
  readonly alternatives: ReadonlyMap<string, Alternative>;
}

interface Action {
  readonly args: readonly string[];
  readonly message: string;
  /** What a diff shows of it. */
  readonly after: DataObject;
}

export default defineModule({
  name: 'community.general.alternatives',
  summary: 'Installs and chooses among the programs behind a generic name.',
  notes: ["The recorded cases use Debian's tool. The output of Red Hat's is tested as data."],
  parameters,
  returns: { msg: 'What was done.' },
  supportsCheckMode: true,

  async run({ params, host, checkMode, diffMode }) {
    const [shown, program] = await Promise.all([
      runTool(host, ['update-alternatives', '--display', params.name], READ_ONLY),
      params.path === undefined ? undefined : statThrough(host, params.path),
    ]);
    const group = readLinkGroup(shown.rc === 0 ? shown.stdout : '');
    const actions = planAlternatives(params, group, program !== undefined);
    for (const { args } of checkMode ? [] : actions) await runChecked(host, ['update-alternatives', ...args]);
    const msg = actions.map(({ message }) => message).join(' ');
    return {
      changed: actions.length > 0,
      msg,
      diff: diffMode ? diffOf(params, group, actions) : { before: {}, after: {} },
    };
  },
});

/** As in Ansible, the state before is `selected` where another alternative than the task's has been. */
function diffOf({ path = '' }: Params, group: LinkGroup, actions: readonly Action[]): Diff {
  const known = group.alternatives.get(path);
  const state = group.mode === 'manual' && group.current !== path ? 'selected' : 'present';
  const subcommands = known?.followers.length ? known.followers : undefined;
  const absent = group.alternatives.size > 0 ? { state: 'absent' } : {};
  return {
    before: known ? { state, path, priority: known.priority, link: group.link, subcommands } : absent,
    after: Object.assign({}, ...actions.map(({ after }) => after)),
  };
}

export function readLinkGroup(output: string): LinkGroup {
  const field = (pattern: RegExp): string | undefined => pattern.exec(output)?.[1];
  const links = new Map(
    [...output.matchAll(/^\s*(?:slave|follower) (\S+) is (.*)$/gm)].map(([, name, link]) => [name, link]),
  );
  const entries = output.matchAll(/^(\/.*) - (?:family (\S+) )?priority (-?\d+)((?:\n\s+(?:slave|follower) .*)*)/gm);
  const alternatives = [...entries].map(([, path = '', family, priority, rest = '']) => {
    const followers = [...rest.matchAll(/(?:slave|follower) (\S+): (.*)/g)]
      .map(([, name = '', file = '']) => ({ name, path: file, link: links.get(name) }))
      .filter((follower) => follower.path !== '(null)');
    return [path, { priority: Number(priority), family, followers }] as const;
  });
  return {
    mode: field(/ - (?:status is )?(\w+)(?: mode|\.)$/m),
    current: field(/^\s*link currently points to (.*)$/m),
    link: field(/^\s*link \S+ is (.*)$/m),
    alternatives: new Map(alternatives),
  };
}

export function planAlternatives(params: Params, group: LinkGroup, pathExists: boolean): Action[] {
  const { name, path, family, state } = params;
  const known = group.alternatives.get(path ?? '');
  if (state === 'absent')
    return known && path
      ? [{ args: ['--remove', name, path], message: `Remove alternative '${path}' from '${name}'.`, after: { state } }]
      : [];

  const actions: Action[] = [];
  if (path !== undefined && !isInstalled(params, known)) {
    if (!pathExists) throw new ModuleFailure(`Specified path ${path} does not exist`);
    actions.push(installation(params, path, params.link ?? group.link, params.priority ?? known?.priority ?? 50));
  }
  const inFamily = family !== undefined && group.alternatives.get(group.current ?? '')?.family === family;
  const choice = path ?? family ?? '';
  if (state === 'selected' && group.current !== choice && !inFamily)
    actions.push({
      args: ['--set', name, choice],
      message: `Set alternative '${choice}' for '${name}'.`,
      after: { state },
    });
  if (state === 'auto' && group.mode === 'manual')
    actions.push({
      args: ['--auto', name],
      message: `Set alternative to auto for '${name}'.`,
      after: { state: 'present' },
    });
  return actions;
}

function isInstalled({ priority, subcommands }: Params, known: Alternative | undefined): boolean {
  if (known === undefined || (priority ?? known.priority) !== known.priority) return false;
  // Red Hat's tool does not show the links of followers.
  const has = ({ name, path, link }: Follower): boolean =>
    known.followers.some((each) => each.name === name && each.path === path && (each.link ?? link) === link);
  return subcommands === undefined || (subcommands.length === known.followers.length && subcommands.every(has));
}

function installation(
  { name, family, subcommands = [] }: Params,
  path: string,
  link: string | undefined,
  priority: number,
): Action {
  if (!link)
    throw new ModuleFailure('Needed to install the alternative, but unable to do so as we are missing the link');
  const followers = subcommands.flatMap((each) => ['--slave', each.link, each.name, each.path]);
  return {
    args: ['--install', link, name, path, String(priority), ...option('--family', family), ...followers],
    message: `Install alternative '${path}' for '${name}'.`,
    after: {
      state: 'present',
      path,
      family: family ?? null,
      priority,
      link,
      subcommands: subcommands.length > 0 ? subcommands : undefined,
    },
  };
}
