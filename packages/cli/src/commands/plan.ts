import { askingOnce, type Forecast, type PlanOptions, planPlaybooks, type SettingOverrides } from '@understudy/core';
import { defineCommand } from '../command.ts';
import { PLAYBOOK_FLAGS } from '../common-flags.ts';
import { UsageError } from '../flags.ts';
import type { Output } from '../output.ts';
import { checkOut, planRevision } from '../plan/against.ts';
import { type Baseline, describePlan, hostEntries } from '../plan/describe.ts';
import { isWeighty, type Plan } from '../plan/entry.ts';
import { planAsMarkdown } from '../plan/markdown.ts';
import { totalsOf } from '../plan/outline.ts';
import { writePlanPage } from '../plan/page.ts';
import { savePlan } from '../plan/plan-file.ts';
import { planOptions, withProgress } from '../plan/planning.ts';
import { planAsText } from '../plan/text.ts';
import { showMessage } from '../reporters/messages.ts';
import { EXIT_CODES, playbookOverrides, runOptions, selectionOf } from '../run-options.ts';

const WOULD_CHANGE = 10;
/** Of what `--json` prints. */
const JSON_FORMAT = 1;

export default defineCommand({
  usage: 'plan [options] PLAYBOOK...',
  description: 'Shows what a run would change. It reads the hosts, and changes nothing.',
  flags: {
    ...PLAYBOOK_FLAGS,
    check: { names: '-C --check', help: 'has no effect: the plan is that of a real run' },
    diff: { names: '-D --diff', help: 'shorten no diff, command or list' },
    listHosts: { names: '--list-hosts', help: 'is for the playbook command' },
    against: {
      names: '--against',
      value: 'REVISION',
      help: 'show only what differs from what this git revision would do',
    },
    runHarmless: {
      names: '--run-harmless',
      help: 'really run tasks with check_mode: false, commands with changed_when: false, and lookups',
    },
    exitCode: { names: '--exit-code', help: `exit with ${WOULD_CHANGE} if something would change or run` },
    json: { names: '--json', help: 'print JSON' },
    markdown: { names: '--markdown', help: 'print Markdown, for a pull request' },
    report: { names: '--report', value: 'FILE', help: 'also write the plan as one HTML page' },
    out: { names: '--out', value: 'FILE', help: 'save the plan for playbook --plan' },
  },
  overrides: (args) => playbookOverrides(args),

  async run(args, settings, invocation) {
    const { output } = invocation;
    const playbooks = args.positional;
    if (playbooks.length === 0) throw new UsageError('the following arguments are required: playbook');
    if (args.has('listHosts')) throw new UsageError('--list-hosts is for the playbook command');
    if (args.has('json') && args.has('markdown')) throw new UsageError('give --json or --markdown, not both');
    const given = await runOptions(args, settings, invocation, (event) => showMessage(event, settings, output));
    const options = await planOptions({ ...given, ...selectionOf(args) }, args.has('runHarmless'), output);
    const [forecast, baseline] = await withProgress(output, () =>
      planBoth(playbooks, options, args.last('against'), playbookOverrides(args)),
    );

    const plan = describePlan(playbooks, forecast, settings, baseline);
    show(plan, args.has('json') ? 'json' : args.has('markdown') ? 'markdown' : 'text', args.has('diff'), output);
    const [page, file] = [args.last('report'), args.last('out')];
    if (page !== undefined) writePlanPage(page, plan);
    if (invocation.signal.aborted) return EXIT_CODES.interrupted;
    if (file !== undefined) savePlan(file, hostEntries(forecast, settings), args.has('runHarmless'));
    if (forecast.status !== 'ok') return EXIT_CODES[forecast.status];
    return args.has('exitCode') && (plan.entries.some(isWeighty) || forecast.cutShortBy) ? WOULD_CHANGE : 0;
  },
});

async function planBoth(
  playbooks: readonly string[],
  options: PlanOptions,
  revision: string | undefined,
  overrides: SettingOverrides,
): Promise<[Forecast, Baseline?]> {
  if (revision === undefined) return [await planPlaybooks(playbooks, options)];
  const checkout = checkOut(revision, playbooks, options.settings);
  try {
    const forPass = askingOnce(options);
    return [await planPlaybooks(playbooks, forPass()), await planRevision(checkout, playbooks, forPass(), overrides)];
  } finally {
    checkout.remove();
  }
}

function show(plan: Plan, form: 'text' | 'json' | 'markdown', isWhole: boolean, output: Output): void {
  if (form === 'json')
    return output.raw(`${JSON.stringify({ format: JSON_FORMAT, ...plan, totals: totalsOf(plan) }, null, 2)}\n`);
  if (form === 'markdown') return output.line(planAsMarkdown(plan, isWhole).trimEnd());
  for (const line of planAsText(plan, { columns: output.screen.columns, isWhole, diffIndent: '    ' }))
    output.parts(line);
}
