import { isDeepStrictEqual } from 'node:util';
import {
  basename,
  defineModule,
  dirname,
  type Host,
  JobFile,
  type ModuleContext,
  ModuleFailure,
  type ModuleResult,
  splitLines,
  toDict,
} from '@understudy/core';
import { PLAIN_LOCALE, READ_ONLY, readText, when } from '../shared/commands.ts';
import { statThrough } from '../shared/files/attributes.ts';
import { writeThrough } from '../shared/files/write-through.ts';
import { refuseFirst } from '../shared/refuse-first.ts';
import { type Dump, Firewall, tablesIn } from './iptables-state/firewall.ts';
import { STATE_PARAMETERS, type StateParams, TABLES } from './iptables-state/parameters.ts';
import { type Trial, tryRules } from './iptables-state/rollback.ts';

type Context = ModuleContext<StateParams>;

const LOCKED = 'Another app is currently holding the xtables lock';

export default defineModule({
  name: 'community.general.iptables_state',
  summary: 'Saves the rules of iptables to a file, or restores them from one.',
  notes: [
    'With `async`, restored rules are taken back after that many seconds, unless a new login has got through. The task waits for the outcome whatever `poll` is, where Ansible insists on 0.',
    'If `iptables-restore` fails after it passed its test, so does the task. Ansible reports success.',
  ],
  parameters: STATE_PARAMETERS,
  returns: {
    initial_state: 'The lines of `iptables-save` before the task.',
    tables: 'The same, by table.',
    saved: 'The lines that are in the file.',
    restored: 'The lines of `iptables-save` after restoring.',
    applied: 'Whether those rules are in force.',
    cmd: 'The command.',
  },
  supportsCheckMode: true,
  detaches: true,

  async run(context) {
    const { params, host, controller, asyncSeconds } = context;
    const firewall = await Firewall.of(host, params);
    if (params.modprobe !== undefined) await refuseUnusable(host, 'modprobe', params.modprobe);
    if (params.state === 'restored') return restore(context, firewall);
    const result = await save(context, firewall);
    if (asyncSeconds === undefined) return result;
    const job = await JobFile.of(host, controller);
    await job.write(host, toDict(result));
    return job.started();
  },
});

async function refuseUnusable(host: Host, role: 'Source' | 'modprobe', path: string): Promise<void> {
  const info = await statThrough(host, path);
  refuseFirst(
    [!info, `${role} ${path} not found`],
    [info?.type !== 'file', `${role} ${path} not a file`],
    [!info?.readable, `${role} ${path} not readable`],
    [role === 'modprobe' && !info?.executable, `${role} ${path} not executable`],
  );
}

/** The whole firewall, and the task's part of it, once the tables that it needs are in use. */
async function survey(firewall: Firewall, needs: (all: Dump) => readonly string[]): Promise<[all: Dump, own: Dump]> {
  const found = await firewall.dumpAll();
  for (const table of needs(found)) if (!found.includes(`*${table}`)) await firewall.bringIntoUse(table);
  return Promise.all([firewall.dumpAll(), firewall.dump()]);
}

async function save(context: Context, firewall: Firewall): Promise<ModuleResult> {
  const { params, host, checkMode } = context;
  const { path, table } = params;
  const [all, saved] = await survey(firewall, (found) => (table ? [table] : when(found.length === 0, 'filter')));
  const text = `${saved.join('\n')}\n`;
  const changed = text !== (await readText(host, path));
  if (changed && !checkMode) {
    if (dirname(path)) await host.run(['mkdir', '-p', '--', dirname(path)], { umask: 0o077 });
    await writeThrough(context, path, text, { baseMode: 0o600 });
  }
  return { changed, cmd: firewall.save.join(' '), tables: tablesIn(saved), initial_state: all, saved };
}

async function restore(context: Context, firewall: Firewall): Promise<ModuleResult> {
  const { params, host, checkMode } = context;
  const { path, table } = params;
  await refuseUnusable(host, 'Source', path);
  const text = (await readText(host, path)) ?? '';
  const wanted = splitLines(text).filter(Boolean);
  if (table && !wanted.includes(`*${table}`))
    throw new ModuleFailure(`Table ${table} to restore not defined in ${path}`);
  const [all, before] = await survey(firewall, () =>
    table ? [table] : TABLES.filter((each) => wanted.includes(`*${each}`)),
  );
  const tables = tablesIn(before);
  const argv = [...firewall.restore, ...when(params.noflush, '--noflush'), path];
  const report = { cmd: argv.join(' '), tables, initial_state: all, restored: wanted, applied: false };
  await refuseBadRules(context, argv, report);

  const { result, withdrawn } = checkMode
    ? { result: undefined, withdrawn: undefined }
    : await apply(context, firewall, argv, before);
  if (result && result.rc !== 0) throw new ModuleFailure(result.stderr, { ...report, ...result });
  const restored = checkMode ? wanted : await firewall.dump();
  const after = tablesIn(firewall.steady(restored.join('\n')));
  const differs = Object.entries(after).some(([name, lines]) => !isDeepStrictEqual(lines, tables[name]));
  const changed = differs && !isDeepStrictEqual(restored, all);
  // What runs in the background has these in Ansible.
  const output = result && context.asyncSeconds !== undefined ? { stdout: '', stderr: '' } : {};
  if (!withdrawn) return { ...report, ...output, changed, restored, applied: true };
  throw new ModuleFailure(
    `Failed to confirm state restored from ${path} after ${context.asyncSeconds}s. Firewall has been rolled back to its initial state.`,
    { ...report, ...output, changed, restored: withdrawn },
  );
}

/** Each table is tested alone: some versions of iptables-restore really apply a file of several in spite of `--test`. */
async function refuseBadRules(
  { params, host }: Context,
  [program = '', ...args]: readonly string[],
  report: ModuleResult & { readonly tables: Readonly<Record<string, Dump>> },
): Promise<void> {
  for (const table of Object.keys(report.tables)) {
    const test = [program, '--test', ...args, '--table', table];
    const result = await host.run(test, READ_ONLY);
    if (result.rc === 0) continue;
    const unsuitable = `Source ${params.path} is not suitable for input to ${basename(program)}`;
    throw new ModuleFailure(result.stderr.includes(LOCKED) ? result.stderr : unsuitable, {
      ...report,
      ...result,
      cmd: test.join(' '),
    });
  }
}

async function apply(context: Context, firewall: Firewall, argv: readonly string[], before: Dump): Promise<Trial> {
  const { host, controller, asyncSeconds: seconds } = context;
  if (seconds !== undefined) return tryRules(context, firewall, { argv, before, seconds });
  controller.warn('Rules that lock you out will stay in force. With `async` on the task, they are taken back.');
  return { result: await host.run(argv, { environment: PLAIN_LOCALE }), withdrawn: undefined };
}
