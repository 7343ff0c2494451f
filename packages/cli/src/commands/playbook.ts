import { listPlaybooks, runPlaybooks } from '@understudy/core';
import { defineCommand } from '../command.ts';
import { RUN_FLAGS } from '../common-flags.ts';
import { UsageError } from '../flags.ts';
import { chooseReporter } from '../reporters/choose.ts';
import { showListing } from '../reporters/listing.ts';
import { EXIT_CODES, projectOptions, runOptions, runOverrides } from '../run-options.ts';

export default defineCommand({
  usage: 'playbook [options] PLAYBOOK...',
  description: 'Runs Ansible playbooks.',
  flags: {
    ...RUN_FLAGS,
    tags: { names: '-t --tags', value: 'TAGS', help: 'run only the tasks with these tags' },
    skipTags: { names: '--skip-tags', value: 'TAGS', help: 'leave out the tasks with these tags' },
    forceHandlers: { names: '--force-handlers', help: 'run handlers on a host even after it failed' },
    startAtTask: { names: '--start-at-task', value: 'NAME', help: 'skip the tasks before this one' },
    step: { names: '--step', help: 'ask before each task' },
    listTasks: { names: '--list-tasks', help: 'list the tasks, and run nothing' },
    listTags: { names: '--list-tags', help: 'list the tags, and run nothing' },
    syntaxCheck: { names: '--syntax-check', help: 'load the playbooks, and run nothing' },
  },
  overrides: (args) => ({ ...runOverrides(args), DEFAULT_FORCE_HANDLERS: args.enabled('forceHandlers') }),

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

    const tags = { tags: args.all('tags'), skipTags: args.all('skipTags') };
    const parts = { hosts: args.has('listHosts'), tasks: args.has('listTasks'), tags: args.has('listTags') };
    if (parts.hosts || parts.tasks || parts.tags || args.has('syntaxCheck')) {
      const listings = await listPlaybooks(playbooks, {
        ...projectOptions(args, settings, invocation, report),
        ...tags,
      });
      for (const listing of listings) showListing(listing, parts, output);
      return 0;
    }
    const options = await runOptions(args, settings, invocation, report);
    const { status } = await runPlaybooks(playbooks, {
      ...options,
      ...tags,
      startAtTask: args.last('startAtTask'),
      step: args.has('step'),
    });
    return EXIT_CODES[status];
  },
});
