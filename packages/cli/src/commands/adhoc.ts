import { type RunEvent, readInventory, runAdhoc, UnderstudyError } from '@understudy/core';
import { tree } from '../callbacks/tree.ts';
import { defineCommand } from '../command.ts';
import { PLAYBOOK_DIR_FLAG, RUN_FLAGS } from '../common-flags.ts';
import { UsageError } from '../flags.ts';
import { chooseReporter } from '../reporters/choose.ts';
import { minimalReporter } from '../reporters/minimal.ts';
import { EXIT_CODES, pathFlag, projectOptions, runOptions, runOverrides } from '../run-options.ts';

export default defineCommand({
  usage: 'adhoc [options] PATTERN',
  description: 'Runs one task on the hosts that match a pattern.',
  flags: {
    ...RUN_FLAGS,
    ...PLAYBOOK_DIR_FLAG,
    module: { names: '-m --module-name', value: 'MODULE', help: 'the module (command)' },
    args: { names: '-a --args', value: 'ARGS', help: 'its arguments: key=value, a command line or JSON' },
    background: { names: '-B --background', value: 'SECONDS', help: 'run it as an async job with this time limit' },
    poll: { names: '-P --poll', value: 'SECONDS', help: 'how often to ask after the job' },
    taskTimeout: { names: '--task-timeout', value: 'SECONDS', help: 'how long it may take' },
    oneLine: { names: '-o --one-line', help: 'one line for each host' },
    tree: { names: '-t --tree', value: 'FOLDER', help: "also write each host's result to a file there" },
  },
  overrides: (args) => ({
    ...runOverrides(args),
    PLAYBOOK_DIR: pathFlag(args.last('playbookDir')),
    DEFAULT_MODULE_NAME: args.last('module'),
    DEFAULT_MODULE_ARGS: args.last('args'),
    DEFAULT_POLL_INTERVAL: args.integer('poll'),
    TASK_TIMEOUT: args.integer('taskTimeout'),
  }),

  async run(args, settings, invocation) {
    const { output } = invocation;
    const [pattern, extra] = args.positional;
    if (pattern === undefined) throw new UsageError('the following arguments are required: pattern');
    if (extra !== undefined) throw new UsageError(`unrecognized arguments: ${extra}`);
    const usesCallback = settings.get('DEFAULT_LOAD_CALLBACK_PLUGINS') && !args.has('oneLine');
    const report = usesCallback
      ? chooseReporter(settings, output, args.has('check'))
      : minimalReporter(settings, output, args.has('oneLine'));
    if (args.has('listHosts')) {
      const hosts = (await readInventory(projectOptions(args, settings, invocation, report))).select(pattern);
      output.line([`  hosts (${hosts.length}):`, ...hosts.map((host) => `    ${host}`)].join('\n'));
      return 0;
    }

    const task = {
      pattern,
      module: settings.get('DEFAULT_MODULE_NAME'),
      args: settings.get('DEFAULT_MODULE_ARGS'),
      keywords: { async: args.integer('background') },
    };
    if (!task.args && /(^|\.)(command|shell|raw|script)$/.test(task.module)) {
      const hint = pattern.endsWith('.yml') ? 'Did you mean `understudy playbook`?' : undefined;
      throw new UnderstudyError('usage', `No argument passed to ${task.module} module`, { hint });
    }
    const folder = pathFlag(args.last('tree'));
    const writeToTree = folder === undefined ? undefined : tree(folder);
    const onEvent = (event: RunEvent): void => {
      report(event);
      writeToTree?.(event);
    };
    const options = await runOptions(args, settings, invocation, onEvent);
    return EXIT_CODES[
      (await runAdhoc(task, usesCallback ? options : { ...options, stdoutCallback: undefined })).status
    ];
  },
});
