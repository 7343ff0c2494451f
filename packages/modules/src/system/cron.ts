import { basename, defineModule, joinPath, type ModuleContext, ModuleFailure, type ParamsOf } from '@understudy/core';
import { READ_ONLY, runTool, when } from '../shared/commands.ts';
import { linesWithEnds, TextFile } from '../shared/files/text-file.ts';
import { refuseFirst } from '../shared/refuse-first.ts';
import { jobNames, render, variableNames, withJob, withoutBanner, withVariable } from './cron/crontab.ts';

const parameters = {
  properties: {
    name: { type: 'string', description: 'The name by which the job is found again; with `env`, the variable.' },
    job: { type: 'string', aliases: ['value'], description: "The command; with `env`, the variable's value." },
    state: {
      type: 'string',
      enum: ['present', 'absent'],
      default: 'present',
      description: 'Whether it should be there.',
    },
    user: { type: 'string', description: "Whose job it is. By default, the task's user's." },
    cron_file: {
      type: 'string',
      format: 'path',
      description: "A file, from /etc/cron.d, in place of the user's table.",
    },
    minute: { type: 'string', default: '*', description: 'The minutes at which it runs.' },
    hour: { type: 'string', default: '*', description: 'The hours.' },
    day: { type: 'string', default: '*', aliases: ['dom'], description: 'The days of the month.' },
    month: { type: 'string', default: '*', description: 'The months.' },
    weekday: { type: 'string', default: '*', aliases: ['dow'], description: 'The days of the week.' },
    special_time: {
      type: 'string',
      enum: ['reboot', 'yearly', 'annually', 'monthly', 'weekly', 'daily', 'hourly'],
      description: 'A named time, in place of those five.',
    },
    disabled: { type: 'boolean', default: false, description: 'Keep the job, as a comment.' },
    env: { type: 'boolean', default: false, description: 'Manage a variable, not a job.' },
    insertafter: { type: 'string', description: 'The variable that a new one should follow.' },
    insertbefore: { type: 'string', description: 'The variable that a new one should precede.' },
    backup: { type: 'boolean', default: false, description: 'Keep the old table in a temporary file.' },
  },
  required: ['name'],
  mutuallyExclusive: [['insertafter', 'insertbefore']],
} as const;

type Params = ParamsOf<typeof parameters>;

/** A user's table, or a file of the system's. */
interface Table {
  readonly title: string;
  readonly text: string;
  write(text: string): Promise<unknown>;
}

export default defineModule({
  name: 'ansible.builtin.cron',
  summary: "Keeps a job or a variable in a user's crontab, or in a file of /etc/cron.d.",
  parameters,
  returns: {
    jobs: 'The names of the jobs in the table.',
    envs: 'The names of its variables.',
    backup_file: 'The copy of the old table.',
  },
  supportsCheckMode: true,

  async run(context) {
    const { params, host, checkMode, diffMode } = context;
    const { name, cron_file, state } = params;
    checkParams(context);
    const table = await (cron_file ? openFile(context, cron_file) : openCrontab(context));
    const old = linesWithEnds(table.text).map((line) => line.replace(/\r?\n$/, ''));
    const job = state === 'present' ? params.job : undefined;
    const lines = params.env
      ? withVariable(old, name, job, params)
      : withJob(old, name, job === undefined ? job : jobLine(params, job));
    const changed = render(lines) !== render(old) || /[^\r\n]$/.test(table.text);
    const removesFile = Boolean(cron_file) && !params.env && changed && lines.every((line) => line.trim() === '');
    const after = removesFile
      ? { after: '', after_header: '/dev/null' }
      : { after: render(lines), after_header: table.title };
    const diff = changed && diffMode ? { before: table.text, before_header: table.title, ...after } : undefined;

    const applies = changed && !checkMode;
    const backup_file =
      applies && params.backup ? await host.makeTemporary('file', { directory: '/tmp', prefix: 'crontab' }) : undefined;
    if (backup_file) await host.writeFile(backup_file, render(old), { mode: 0o600 });
    if (applies) await (removesFile ? host.remove(table.title) : table.write(render(lines)));
    if (removesFile) return { changed, state, cron_file, diff: diff ?? {} };
    return { changed, jobs: jobNames(lines), envs: variableNames(lines), cron_file, backup_file, diff };
  },
});

function timeFields({ minute, hour, day, month, weekday }: Params): string[] {
  return [minute, hour, day, month, weekday];
}

function jobLine(params: Params, job: string): string {
  const time = params.special_time ? [`@${params.special_time}`] : timeFields(params);
  const words = [...time, ...when(Boolean(params.cron_file), params.user ?? ''), job.replace(/^[\r\n]+|[\r\n]+$/g, '')];
  return (params.disabled ? '#' : '') + words.join(' ');
}

function checkParams({ params, controller }: ModuleContext<Params>): void {
  const { cron_file, job, env } = params;
  const installs = params.state === 'present';
  refuseFirst(
    [cron_file === '/etc/crontab', 'Will not manage /etc/crontab via cron_file, see documentation.'],
    [
      params.special_time && timeFields(params).some((field) => field !== '*'),
      'You must specify time and date fields or special time.',
    ],
    [installs && cron_file && !params.user, 'To use cron_file=... parameter you must specify user=... as well'],
    [installs && job === undefined, "You must specify 'job' to install a new cron job or variable"],
    [
      installs && !env && (params.insertafter || params.insertbefore),
      'Insertafter and insertbefore parameters are valid only with env=yes',
    ],
    [env && params.name.includes(' '), 'Invalid name for environment variable'],
  );
  if (cron_file && !/^[\w-]+$/.test(basename(cron_file))) {
    controller.warn(
      `Filename portion of cron_file ("${basename(cron_file)}") should consist solely of upper- and lower-case letters, digits, underscores, and hyphens`,
    );
  }
  if (installs && !env && /[^\r\n][\r\n]+[^\r\n]/.test(job ?? ''))
    controller.warn('Job should not contain line breaks');
}

async function openFile(context: ModuleContext, name: string): Promise<Table> {
  const file = await TextFile.open(context, joinPath('/etc/cron.d', name));
  // A new file is readable by all, whatever the umask.
  const mode = file.text === undefined ? 0o644 : undefined;
  return { title: file.path, text: file.text ?? '', write: (text) => file.save(text, { mode }) };
}

async function openCrontab({ host, params: { user } }: ModuleContext<Params>): Promise<Table> {
  await host.takeTurn();
  // Only root may name a user, even when it is their own name.
  const crontab = ['crontab', ...when(Boolean(user) && user !== (await host.identity()).user, '-u', user ?? '')];
  const { rc, stdout, stderr } = await runTool(host, [...crontab, '-l'], READ_ONLY);
  if (rc > 1) throw new ModuleFailure(`Unable to read crontab: ${stderr}`);
  return {
    title: user ? `crontab for user "${user}"` : 'crontab',
    text: withoutBanner(stdout),
    async write(text) {
      const result = await runTool(host, [...crontab, '-'], { stdin: text });
      if (result.rc !== 0) throw new ModuleFailure(result.stderr);
    },
  };
}
