import {
  listPlaybooks,
  type ResumeOptions,
  type RunEvent,
  type RunResult,
  resume,
  runJournaled,
  runPlaybooks,
} from '@understudy/core';
import { defineCommand } from '../command.ts';
import { PLAYBOOK_FLAGS } from '../common-flags.ts';
import { UsageError } from '../flags.ts';
import { chooseReporter } from '../reporters/choose.ts';
import { showListing } from '../reporters/listing.ts';
import { startWatchers, type Watcher } from '../reporters/watchers.ts';
import { EXIT_CODES, playbookOverrides, projectOptions, runOptions, selectionOf } from '../run-options.ts';

export default defineCommand({
  usage: 'playbook [options] PLAYBOOK...',
  description: 'Runs Ansible playbooks.',
  flags: {
    ...PLAYBOOK_FLAGS,
    step: { names: '--step', help: 'ask before each task' },
    listTasks: { names: '--list-tasks', help: 'list the tasks, and run nothing' },
    listTags: { names: '--list-tags', help: 'list the tags, and run nothing' },
    syntaxCheck: { names: '--syntax-check', help: 'load the playbooks, and run nothing' },
    resume: { names: '--resume', help: 'go on from where the same command failed or was stopped' },
    inFlight: {
      names: '--in-flight',
      value: 'rerun|skip',
      help: 'with --resume: what to do with a step that was cut off',
    },
    listResume: { names: '--list-resume', help: 'say where --resume would go on, and run nothing' },
    acceptChangedVars: {
      names: '--accept-changed-vars',
      help: 'with --resume: although extra variables or answers differ',
    },
    acceptOvertaken: { names: '--accept-overtaken', help: 'with --resume: although a later run has been at the hosts' },
    acceptReturningHosts: {
      names: '--accept-returning-hosts',
      help: "with --resume: although tasks saw the play's hosts without one that returns",
    },
    plan: { names: '--plan', value: 'FILE', help: 'run only if planning again gives the plan that `plan --out` saved' },
    stream: { names: '--stream', help: 'print the output of commands as it comes' },
    report: { names: '--report', value: 'FILE', help: 'write a report as one HTML page' },
    events: { names: '--events', value: 'FILE', help: 'write each step as a line of JSON' },
  },
  overrides: (args) => playbookOverrides(args),

  async run(args, settings, invocation) {
    const { output } = invocation;
    const playbooks = args.positional;
    if (playbooks.length === 0) throw new UsageError('the following arguments are required: playbook');
    const report = chooseReporter(settings, output, args.has('check'));
    report({
      type: 'message',
      verbosity: 1,
      text: settings.file ? `Using ${settings.file} as config file` : 'No config file found; using defaults',
    });

    const selection = selectionOf(args);
    const parts = { hosts: args.has('listHosts'), tasks: args.has('listTasks'), tags: args.has('listTags') };
    if (parts.hosts || parts.tasks || parts.tags || args.has('syntaxCheck')) {
      const listings = await listPlaybooks(playbooks, {
        ...projectOptions(args, settings, invocation, report),
        ...selection,
      });
      for (const listing of listings) showListing(listing, parts, output);
      return 0;
    }
    const own = {
      ...selection,
      step: args.has('step'),
      listResume: args.has('listResume'),
      acceptChangedVars: args.has('acceptChangedVars'),
      acceptOvertaken: args.has('acceptOvertaken'),
      acceptReturningHosts: args.has('acceptReturningHosts'),
      inFlight: inFlightChoice(args.last('inFlight')),
    };
    const planFile = args.last('plan');
    if (planFile !== undefined && (args.has('resume') || own.listResume))
      throw new UsageError('--plan is for a run from the start, and so not for --resume');
    let options = { ...(await runOptions(args, settings, invocation, report)), ...own };
    if (planFile !== undefined) {
      const { holdToPlan } = await import('../plan/hold-to-plan.ts');
      options = await holdToPlan(planFile, playbooks, options, output);
    }
    const watchers = await startWatchers(
      { stream: args.has('stream'), eventsFile: args.last('events'), reportFile: args.last('report') },
      settings,
      output,
    );
    const keepsJournal = settings.get('UNDERSTUDY_JOURNAL') && !options.check;
    const run = args.has('resume') || own.listResume ? resume : keepsJournal ? runJournaled : runPlaybooks;
    const { status } = await runWatched((watched) => run(playbooks, watched), options, watchers);
    if (status !== 'ok' && keepsJournal && output.isTerminal)
      output.errorLine('To go on from here, add --resume to the same command.', 'blue');
    return EXIT_CODES[status];
  },
});

async function runWatched(
  run: (options: ResumeOptions) => Promise<RunResult>,
  options: ResumeOptions,
  watchers: readonly Watcher[],
): Promise<RunResult> {
  const onEvent = (event: RunEvent): void => {
    for (const watcher of watchers) watcher.onEvent(event);
    options.onEvent?.(event);
  };
  try {
    return await run({
      ...options,
      onEvent,
      reportsOutput: watchers.some((watcher) => watcher.readsOutput),
    });
  } finally {
    for (const watcher of watchers) watcher.finish?.();
  }
}

function inFlightChoice(text: string | undefined): ResumeOptions['inFlight'] {
  if (text === undefined || text === 'rerun' || text === 'skip') return text;
  throw new UsageError(`--in-flight is rerun or skip, not '${text}'`);
}
