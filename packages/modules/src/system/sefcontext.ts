import { defineModule, type ParamsOf } from '@understudy/core';
import { linesOf } from '../shared/commands.ts';
import { Records, SEMANAGE_PARAMETERS } from './selinux/semanage.ts';

/** As semanage lists them. */
const FILE_TYPES = {
  a: 'all files',
  b: 'block device',
  c: 'character device',
  d: 'directory',
  f: 'regular file',
  l: 'symbolic link',
  p: 'named pipe',
  s: 'socket',
} as const;

const parameters = {
  properties: {
    target: {
      type: 'string',
      aliases: ['path'],
      description: 'A regular expression for paths; with `substitute`, a folder.',
    },
    ftype: {
      type: 'string',
      enum: ['a', 'b', 'c', 'd', 'f', 'l', 'p', 's'],
      default: 'a',
      description: 'The kind of file, by the letter that `find -type` has for it. `a` is all.',
    },
    setype: { type: 'string', description: 'The type that they get.' },
    seuser: { type: 'string', description: 'The user. For a new rule, `system_u` by default.' },
    selevel: { type: 'string', aliases: ['serange'], description: 'The range. For a new rule, `s0` by default.' },
    substitute: { type: 'string', aliases: ['equal'], description: 'Label the target as this path is labelled.' },
    ...SEMANAGE_PARAMETERS,
  },
  required: ['target'],
  mutuallyExclusive: [
    ['setype', 'substitute'],
    ['substitute', 'ftype'],
    ['substitute', 'seuser'],
    ['substitute', 'selevel'],
  ],
  requiredIf: [{ name: 'state', value: 'present', requires: ['setype', 'substitute'], any: true }],
} as const;

type Params = ParamsOf<typeof parameters>;

interface Label {
  readonly user: string;
  readonly role: string;
  readonly type: string;
  readonly range: string;
}

/** What the policy says of the target. */
interface Policy {
  readonly label: Label | undefined;
  readonly substitute: string | undefined;
}

/** A change to one record, with its lines for the diff. */
interface Step {
  readonly subject: 'mappings' | 'path substitutions';
  readonly before: string | undefined;
  readonly after: string | undefined;
  readonly options: readonly string[];
}

const HEADINGS = { add: 'Addition', modify: 'Change', delete: 'Deletion' } as const;

export default defineModule({
  name: 'community.general.sefcontext',
  summary: 'Tells the SELinux policy which context files should have. It relabels none.',
  notes: ['The host needs `semanage`.'],
  parameters,
  returns: {
    target: 'As given, like `ftype`, `setype`, `substitute` and `state`.',
    seuser: 'The user.',
    serange: 'The range.',
  },
  supportsCheckMode: true,

  async run(context) {
    const { params, diffMode } = context;
    const { target, ftype, setype = null, substitute = null, state } = params;
    const records = await Records.of(context, 'fcontext');
    const policy = policyIn(await records.list(), params);
    const label = substitute === null ? wantedLabel(policy, params) : undefined;
    const wanted = state === 'absent' ? removals(policy, params) : [setting(policy, label, params)];
    const steps = wanted.filter(({ before, after }) => before !== after);
    for (const step of steps) await perform(records, step, policy, target);
    const diff = diffMode && steps.length > 0 ? { prepared: steps.map(describe).join('') } : undefined;
    const chosen = state === 'present' && { seuser: label?.user ?? null, serange: label?.range ?? null };
    return { changed: steps.length > 0, target, ftype, setype, substitute, state, ...chosen, diff };
  },
});

/** Local rules are listed after the distribution's, and win. */
function policyIn(listing: string, { target, ftype }: Params): Policy {
  const rests = linesOf(listing)
    .filter((line) => line.startsWith(`${target} `))
    .map((line) => line.slice(target.length).trim());
  const after = (start: string): string | undefined =>
    rests
      .findLast((rest) => rest.startsWith(start))
      ?.slice(start.length)
      .trim();
  const [user = '', role = '', type, ...range] = after(`${FILE_TYPES[ftype]} `)?.split(':') ?? [];
  return {
    label: type === undefined ? undefined : { user, role, type, range: range.join(':') },
    substitute: after('= '),
  };
}

function wantedLabel({ label }: Policy, { seuser, setype = '', selevel }: Params): Label {
  const { user = 'system_u', role = 'object_r', range = 's0' } = label ?? {};
  return { user: seuser ?? user, role, type: setype, range: selevel ?? range };
}

function labelLine({ target, ftype }: Params, label: Label | undefined): string | undefined {
  return label && [target, ftype, `${label.user}:${label.role}:${label.type}:${label.range}`].join('      ');
}

function substituteLine({ target }: Params, substitute: string | undefined): string | undefined {
  return substitute && `${target} = ${substitute}`;
}

function setting(policy: Policy, label: Label | undefined, params: Params): Step {
  if (label) {
    const options = ['--ftype', params.ftype, '--type', label.type, '--seuser', label.user, '--range', label.range];
    return { subject: 'mappings', before: labelLine(params, policy.label), after: labelLine(params, label), options };
  }
  const [before, after] = [policy.substitute, params.substitute].map((path) => substituteLine(params, path));
  return { subject: 'path substitutions', before, after, options: ['--equal', params.substitute ?? ''] };
}

/** A task that names neither a type nor a substitute removes both kinds of record. */
function removals(policy: Policy, params: Params): Step[] {
  const { setype, substitute = policy.substitute, ftype } = params;
  const label = params.substitute === undefined ? policy.label : undefined;
  const equal = setype === undefined && substitute === policy.substitute ? substitute : undefined;
  return [
    { subject: 'mappings', before: labelLine(params, label), after: undefined, options: ['--ftype', ftype] },
    {
      subject: 'path substitutions',
      before: substituteLine(params, equal),
      after: undefined,
      options: ['--equal', equal ?? ''],
    },
  ];
}

/** Some versions of semanage cannot modify a substitution, so that is removed and added. */
async function perform(records: Records, step: Step, policy: Policy, target: string): Promise<void> {
  const verb = verbOf(step);
  if (verb !== 'modify' || step.subject === 'mappings') return records.change(verb, step.options, target);
  const old = ['--equal', policy.substitute ?? ''];
  await records.change('delete', old, target);
  await records.change('add', step.options, target).catch(async (error: unknown) => {
    await records.change('add', old, target);
    throw error;
  });
}

function verbOf({ before, after }: Step): keyof typeof HEADINGS {
  if (after === undefined) return 'delete';
  return before === undefined ? 'add' : 'modify';
}

function describe(step: Step): string {
  const { subject, before, after } = step;
  const heading = `# ${HEADINGS[verbOf(step)]} to semanage file context ${subject}\n`;
  return heading + (before ? `-${before}\n` : '') + (after ? `+${after}\n` : '');
}
