import { defineModule, evenInCheckMode, rstrip, toStr } from '@understudy/core';
import { commandLine, option, requireTool, runChecked } from '../shared/commands.ts';

export default defineModule({
  name: 'community.general.make',
  summary: 'Builds the targets of a Makefile, unless `make -q` finds them up to date.',
  parameters: {
    properties: {
      chdir: { type: 'string', format: 'path', description: 'The folder to run it in.' },
      target: { type: 'string', description: 'What to build.' },
      targets: { type: 'array', items: { type: 'string' }, description: 'Several things to build.' },
      params: { type: 'object', description: 'Variables for make. A name without a value is passed alone.' },
      file: { type: 'string', format: 'path', description: 'The Makefile.' },
      make: { type: 'string', format: 'path', description: 'The program. By default `gmake`, or else `make`.' },
      jobs: { type: 'integer', description: 'How many jobs may run at once.' },
    },
    required: ['chdir'],
    mutuallyExclusive: [['target', 'targets']],
  },
  returns: {
    command: 'The command line.',
    stdout: 'Its output.',
    stderr: 'Its error output.',
    chdir: 'As given, like `target`, `targets`, `params`, `file` and `jobs`.',
  },
  supportsCheckMode: true,

  async run({ params: { chdir, target, targets, params, file, make, jobs }, host, controller, checkMode }) {
    const words = [
      make ?? (await host.which('gmake')) ?? (await requireTool(host, 'make')),
      ...option('-j', jobs),
      ...option('-f', file),
      ...(target ? [target] : (targets ?? [])),
      ...[...(params ?? [])].map(([name, value]) => (value === null ? toStr(name) : `${toStr(name)}=${toStr(value)}`)),
    ];
    const argv = await Promise.all(words.map((word) => host.expandPath(word)));
    const options = { cwd: chdir, isolated: true };
    const question = await evenInCheckMode(host).run([...argv, '-q'], options);
    const changed = question.rc !== 0;
    const { stdout, stderr } =
      changed && !checkMode ? await runChecked(host, argv, { ...options, onOutput: controller.onOutput }) : question;
    return {
      changed,
      stdout: rstrip(stdout, '\r\n'),
      stderr: rstrip(stderr, '\r\n'),
      target: target ?? null,
      targets: targets ?? null,
      params: params ?? null,
      chdir,
      file: file ?? null,
      jobs: jobs ?? null,
      command: commandLine(words),
    };
  },
});
