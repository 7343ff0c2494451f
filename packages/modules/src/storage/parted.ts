import { compareLoose, defineModule, type ModuleContext, ModuleFailure } from '@understudy/core';
import { PLAIN_LOCALE, READ_ONLY, requireTool, runChecked, when } from '../shared/commands.ts';
import { type Layout, parseLayout, parseMeasure } from './parted/layout.ts';
import { PARTED_PARAMETERS, type PartedParams, UNITS } from './parted/parameters.ts';
import { markingScript, shapingScript } from './parted/scripts.ts';

interface Task extends ModuleContext<PartedParams> {
  readonly program: string;
  /** Whether parted can mend a table as it goes, as it must once a disk has grown. */
  readonly canFix: boolean;
}

export default defineModule({
  name: 'community.general.parted',
  summary: "Reports, makes, resizes or removes a disk's partitions.",
  notes: [
    'It needs parted 3.1 or later.',
    'As in Ansible, check mode reports a change for `absent` even if there is no such partition.',
  ],
  parameters: PARTED_PARAMETERS,
  returns: {
    disk: 'The disk and its table.',
    partitions: 'Its partitions, after the task.',
    script: 'The words given to parted.',
  },
  supportsCheckMode: true,

  async run(context) {
    const { params, host } = context;
    const program = await requireTool(host, 'parted');
    refuseBadPlaces(params);
    const { stdout } = await runChecked(host, [program, '--version'], READ_ONLY);
    const version = /^parted.+\s(\d+(?:\.\d+)+)/.exec(stdout.trimStart())?.[1];
    if (version === undefined) throw new ModuleFailure('Failed to get parted version.', { rc: 0, out: stdout });
    const task = { ...context, program, canFix: compareLoose(version, '3.4.64') >= 0 };

    const before = await observe(task);
    if (params.state === 'info') return { changed: false, ...before, script: ['unit', params.unit, 'print'] };
    const script = await (params.state === 'present' ? ensurePresent : ensureAbsent)(task, before);
    return { changed: script.length > 0, ...(script.length > 0 ? await observe(task) : before), script };
  },
});

function refuseBadPlaces(params: PartedParams): void {
  if (params.number !== undefined && params.number < 1)
    throw new ModuleFailure('The partition number must be greater then 0.');
  for (const name of ['part_start', 'part_end'] as const) {
    const { amount, unit } = parseMeasure(params[name]);
    if (!UNITS.some((known) => known === unit))
      throw new ModuleFailure(
        `The argument '${name}' doesn't respect required format.The size unit is case sensitive.`,
        { err: [amount, unit] },
      );
  }
}

async function observe({ host, program, params: { device, unit } }: Task): Promise<Layout> {
  const argv = [program, '-s', '-m', device, '--', 'unit', unit, 'print'];
  const { rc, stdout: out, stderr: err } = await host.run(argv, READ_ONLY);
  if (rc === 0 || err.includes('unrecognised disk label')) return parseLayout(out, unit);
  throw new ModuleFailure(`Error while getting device information with parted script: '${argv.join(' ')}'`, {
    rc,
    out,
    err,
  });
}

/** Does nothing in check mode. Returns the script. */
async function perform(
  { host, program, canFix, params, checkMode }: Task,
  script: readonly string[],
): Promise<readonly string[]> {
  if (script.length === 0 || checkMode) return script;
  const { align, device } = params;
  const argv = [
    program,
    '-s',
    ...when(canFix, '-f'),
    '-m',
    ...when(align !== 'undefined', '-a', align),
    device,
    '--',
    ...script,
  ];
  const { rc, stdout: out, stderr: err } = await host.run(argv, { environment: PLAIN_LOCALE });
  if (rc !== 0) throw new ModuleFailure(`Error while running parted script: ${argv.join(' ')}`, { rc, out, err });
  return script;
}

async function ensurePresent(task: Task, before: Layout): Promise<readonly string[]> {
  const { params, checkMode } = task;
  const shaping = await perform(task, shapingScript(before, params));
  if (shaping.length > 0 && checkMode) return [...shaping, ...markingScript({}, params)];
  // parted chooses a new partition's number, which need not be the task's.
  const partition = (shaping.length > 0 ? await observe(task) : before).partitions.find(
    ({ num }) => num === params.number,
  );
  return [...shaping, ...(partition ? await perform(task, markingScript(partition, params)) : [])];
}

function ensureAbsent(task: Task, { partitions }: Layout): Promise<readonly string[]> {
  const { number } = task.params;
  return perform(task, when(task.checkMode || partitions.some(({ num }) => num === number), 'rm', String(number)));
}
