import { writeFileSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { Collections } from '../config/collections.ts';
import { DataFiles } from '../config/data-files.ts';
import { type Play, type Playbook, tasksIn } from '../playbook/model.ts';
import { findPlaybook, loadPlaybook } from '../playbook/playbook.ts';
import { Vault } from '../vault/vault.ts';
import { Batch } from './batch.ts';
import type { Recap } from './events.ts';
import { type Interceptor, RUN_EVERY_TURN } from './interceptor.ts';
import type { PlaybookOptions, ProjectOptions } from './options.ts';
import { preparePlay } from './prepare-play.ts';
import { Project } from './project.ts';
import { askPrompts } from './prompts.ts';
import { Run } from './run.ts';
import { isStartTask } from './start-at-task.ts';
import { isInLockstep, strategyNamed } from './strategies/index.ts';
import { lookAhead } from './survey/look-ahead.ts';

export interface RunResult extends Recap {
  readonly status: 'ok' | 'failed' | 'unreachable' | 'interrupted';
}

/** Opens the project that playbooks belong to, after checking that they all exist. */
export async function openForPlaybooks(names: readonly string[], options: ProjectOptions): Promise<Project> {
  const { settings } = options;
  const collections = new Collections(settings, new DataFiles(new Vault([]), () => {}));
  const [first] = names.map((name) => findPlaybook(name, { collections, settings }));
  const project = await Project.open(options, first === undefined ? settings.cwd : dirname(first));
  const { version, pinnedBy } = project.era;
  if (pinnedBy)
    project.emit({ type: 'notice', text: `Standing in for ansible-core ${version}, which ${pinnedBy} pins.` });
  project.hosts.requireAny();
  return project;
}

/** Runs playbooks one after another, until one fails. Errors in the input are thrown as `UnderstudyError`. */
export async function runPlaybooks(names: readonly string[], options: PlaybookOptions): Promise<RunResult> {
  return runInProject(await openForPlaybooks(names, options), names, options);
}

export function runInProject(
  project: Project,
  names: readonly string[],
  options: PlaybookOptions,
  interceptor?: Interceptor,
): Promise<RunResult> {
  const looksAhead = project.settings.get('UNDERSTUDY_LOOK_AHEAD') && !options.isTraceless;
  const maySkipAny = options.step === true || interceptor?.replays === true;
  const loaders = names.map((name, index) => async () => {
    const playbook = await loadPlaybook(name, project);
    if (looksAhead && index === 0)
      await lookAhead(project, playbook, names.slice(1), { startAtTask: options.startAtTask, maySkipAny });
    return playbook;
  });
  return runLoaded(project, loaders, options, interceptor);
}

/** Each playbook is loaded only when its turn comes, since an earlier one may write its files. */
export async function runLoaded(
  project: Project,
  playbooks: readonly (() => Promise<Playbook>)[],
  options: PlaybookOptions,
  interceptor = RUN_EVERY_TURN,
): Promise<RunResult> {
  const run = new Run(project, options, interceptor);
  let status: RunResult['status'] = 'ok';
  try {
    for (const load of playbooks) if (status === 'ok') status = await runPlaybook(run, await load());
    if (run.startAtTask !== undefined)
      project.warn(
        `No matching task "${run.startAtTask}" found. Note: --start-at-task can only follow static includes.`,
      );
  } catch (error) {
    if (!run.signal.aborted) throw error;
    status = 'interrupted';
    emitRecap(run);
  } finally {
    await run.close();
  }
  return { status, stats: run.stats.stats, customStats: run.stats.customStats };
}

/** How things stand after a batch. As in Ansible, the last batch that ran decides the exit code. */
interface Standing {
  readonly status: RunResult['status'];
  /** No further play is run. */
  readonly endsRun: boolean;
}

async function runPlaybook(run: Run, playbook: Playbook): Promise<RunResult['status']> {
  const { file, name, plays } = playbook;
  await run.project.extensions.loadNewFolders();
  if (run.awaitsCallbacks) await run.project.startCallbacks();
  run.awaitsCallbacks = false;
  run.project.emit({ type: 'playbook-start', file, name, plays: plays.length });
  let standing: Standing = { status: 'ok', endsRun: false };
  for (const play of plays) if (!standing.endsRun) standing = (await runPlay(run, play)) ?? standing;
  if (!run.options.isTraceless) writeRetryFile(run, playbook);
  emitRecap(run);
  return standing.status;
}

/** Undefined for a play without hosts. */
async function runPlay(run: Run, play: Play): Promise<Standing | undefined> {
  const { project } = run;
  const prepared = await preparePlay(project, play, await askPrompts(project, play), run.interceptor.lineupOf?.(play));
  const { name, patterns } = prepared;
  const { origin } = play;
  const inLockstep = isInLockstep(prepared.strategy);
  if (play.keywords.has('serial'))
    project.hosts.warnOfSlices(`The play '${prepared.name}' has serial, which each slice keeps to only within itself`);
  if (prepared.batches.length === 0) {
    project.emit({ type: 'play-start', name, patterns, hosts: [], inLockstep, origin }, prepared);
    project.emit({ type: 'no-hosts-matched' });
  }
  let standing: Standing | undefined;
  for (const hosts of prepared.batches) {
    project.emit(
      { type: 'play-start', name, patterns, hosts: hosts.map((host) => host.name), inLockstep, origin },
      prepared,
    );
    const batch = new Batch(run, prepared, hosts);
    standing = await runBatch(batch);
    if (standing.endsRun || batch.ending === 'play') break;
  }
  return standing;
}

async function runBatch(batch: Batch): Promise<Standing> {
  const { run, prepared, hosts } = batch;
  const earlierLosses = run.losses;
  if (skipToStart(batch)) await strategyNamed(prepared.strategy, prepared.play.origin)(batch);
  const hasFailures = batch.finish();
  if (batch.ending === 'run') return { status: 'failed', endsRun: true };
  return {
    status: run.unreachable.size > 0 ? 'unreachable' : hasFailures ? 'failed' : 'ok',
    endsRun: run.losses - earlierLosses === hosts.length,
  };
}

/** `--start-at-task`. Returns false for a play that lies wholly before that task. */
function skipToStart({ run, prepared, hosts }: Batch): boolean {
  const wanted = run.startAtTask;
  if (wanted === undefined) return true;
  const start = tasksIn(prepared.body).find((task) => isStartTask(task, wanted));
  if (!start) return false;
  for (const progress of hosts) progress.startAt = start.implicit ? undefined : start;
  run.startAtTask = undefined;
  return true;
}

function emitRecap({ project, stats }: Run): void {
  project.emit({ type: 'recap', stats: stats.stats, customStats: stats.customStats });
}

function writeRetryFile({ project, failed, unreachable }: Run, { file }: Playbook): void {
  const hosts = [...new Set([...failed, ...unreachable])].sort();
  if (hosts.length === 0 || !project.settings.get('RETRY_FILES_ENABLED')) return;
  const path = join(project.settings.get('RETRY_FILES_SAVE_PATH') ?? dirname(file), `${parse(file).name}.retry`);
  try {
    writeFileSync(path, `${hosts.join('\n')}\n`);
    project.say(`\tto retry, use: --limit @${path}\n`);
  } catch {
    project.warn(`Could not create retry file '${path}'.`);
  }
}
