import { decodeText, defineModule, type Host, ModuleFailure } from '@understudy/core';
import { linesOf, READ_ONLY, readRequired, requireTool, runChecked, wordsOf } from '../shared/commands.ts';

export default defineModule({
  name: 'ansible.posix.at',
  summary: 'Schedules a command to run once, later, or cancels it.',
  parameters: {
    properties: {
      command: { type: 'string', description: 'The command.' },
      script_file: { type: 'string', description: 'A script on the host, in its place.' },
      count: { type: 'integer', description: 'How many `units` from now.' },
      units: { type: 'string', enum: ['minutes', 'hours', 'days', 'weeks'], description: 'What is counted.' },
      state: {
        type: 'string',
        enum: ['absent', 'present'],
        default: 'present',
        description: '`absent` cancels every job that holds the text of the command or script.',
      },
      unique: { type: 'boolean', default: false, description: 'Add no job if one holds that text.' },
    },
    mutuallyExclusive: [['command', 'script_file']],
    requiredOneOf: [['command', 'script_file']],
  },
  returns: { state: 'As given, like `count` and `units`.', script_file: 'The file that the new job was read from.' },

  async run({ params, host }) {
    const { command, count, units, state } = params;
    const at = await requireTool(host, 'at');
    if (state === 'present' && !(count && units)) throw new ModuleFailure('present state requires count and units');
    const script = command ? `${await host.scratch()}/job` : await host.expandPath(params.script_file ?? '');
    if (command) await host.writeFile(script, `${command}\n`);

    const jobs = state === 'absent' || params.unique ? await jobsHolding(host, at, script) : [];
    if (state === 'absent') {
      for (const job of jobs) await runChecked(host, [at, '-r', job]);
      return { changed: jobs.length > 0, state };
    }
    if (jobs.length > 0) return { changed: false, state };
    await runChecked(host, [at, '-f', script, 'now', '+', String(count), String(units)]);
    return { changed: true, state, script_file: script, count, units };
  },
});

async function jobsHolding(host: Host, at: string, script: string): Promise<string[]> {
  const jobs = linesOf((await runChecked(host, ['atq'], READ_ONLY)).stdout).map((line) => wordsOf(line)[0] ?? '');
  if (jobs.length === 0) return [];
  const text = decodeText(await readRequired(host, script)).trim();
  const bodies = await Promise.all(jobs.map((job) => runChecked(host, [at, '-c', job], READ_ONLY)));
  return jobs.filter((_, index) => bodies[index]?.stdout.includes(text));
}
