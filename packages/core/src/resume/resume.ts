import { type RunResult, runInProject } from '../engine/run-playbooks.ts';
import { UnderstudyError } from '../errors/error.ts';
import { chooseJournal, type FoundJournal, nothingToResume, openJournal } from './choose-journal.ts';
import { absencesOfReturning, describeResume, type Resumption } from './describe-resume.ts';
import { digestsOf } from './digests.ts';
import type { Entry, StepEntry } from './entries.ts';
import { Migration } from './format-1.ts';
import { type History, historyOf } from './history.ts';
import { settleStepsInFlight } from './in-flight.ts';
import { Journal } from './journal.ts';
import type { ResumeOptions } from './options.ts';
import { knownTo, Passes } from './passes.ts';
import { Recorder } from './recorder.ts';
import { Rehearsal } from './rehearsal.ts';
import { Replayer } from './replayer.ts';
import { closingAfter, newRunEntry } from './run-journaled.ts';
import { StateFolder } from './state-folder.ts';
import { refuseIfOvertaken } from './visits.ts';
import { listOf } from './wording.ts';

const NOTHING_RUN: RunResult = { status: 'ok', stats: new Map(), customStats: new Map() };

/** Goes on from where the same command stopped. Whatever is in doubt is refused before any host is touched. */
export async function resume(names: readonly string[], options: ResumeOptions): Promise<RunResult> {
  if (options.check || options.step) throw new UnderstudyError('usage', '--resume does not go with --check or --step');
  const state = new StateFolder(names, options);
  if (state.journals().length === 0) throw nothingToResume();
  const passes = new Passes(names, options);
  const path = chooseJournal(state, digestsOf(await passes.extraVars()), options.acceptChangedVars ?? false);
  const unlock = await state.lock(path);
  if (!unlock) {
    const hint = 'Wait for it to end, or stop it.';
    throw new UnderstudyError('run-in-progress', 'The run cannot be resumed: it is still running', { hint });
  }
  try {
    // Read again, since its run may have written more before it let go of the lock.
    return await resumeFrom(openJournal(state, path), state, passes, options);
  } finally {
    unlock();
  }
}

async function resumeFrom(
  found: FoundJournal,
  state: StateFolder,
  passes: Passes,
  options: ResumeOptions,
): Promise<RunResult> {
  const { run, content, path } = found;
  if (options.startAtTask !== undefined && run.extraVars && options.startAtTask !== run.startAtTask)
    throw new UnderstudyError('usage', '--resume takes only the --start-at-task that its run had');
  passes.startAtTask = run.startAtTask ?? options.startAtTask;

  const history = historyOf(content.format === 2 ? content.entries : await migrate(content.entries, passes));
  const rehearsal = new Rehearsal(history);
  const resumption = { run, history, rehearsal, isKnown: await passes.rehearse(rehearsal, rehearsal.replay) };
  const text = describeResume(resumption);
  options.onEvent?.(options.listResume ? { type: 'message', text, verbosity: 0 } : { type: 'notice', text });

  if (!options.acceptChangedVars) refuseChangedAnswers(rehearsal);
  if (!options.acceptOvertaken) refuseIfOvertaken(state, run, rehearsal.addresses);
  if (!options.acceptReturningHosts) refuseSecondLeader(resumption);
  if (options.listResume) return NOTHING_RUN;
  const settled = asOfNow(resumption, await settleStepsInFlight(resumption, options));

  const { project, options: real } = await passes.open();
  const entry = { ...newRunEntry(digestsOf(project.extraVars), passes.startAtTask), started: run.started };
  const journal = await Journal.start({ state, run: entry, replaces: [path], warn: project.warn });
  journal.write([...settled.plays, ...settled.steps, ...settled.owed]);
  const replayer = new Replayer(settled, new Recorder(journal));
  const running = runInProject(project, passes.names, real, replayer).then((result) => {
    const leftOver = result.status === 'ok' && replayer.replay.leftOver(knownTo(project));
    if (leftOver) throw leftOver;
    return result;
  });
  return closingAfter(journal, running);
}

async function migrate(stored: readonly unknown[], passes: Passes): Promise<Entry[]> {
  const migration = new Migration(stored);
  await passes.rehearse(migration, migration);
  return migration.steps;
}

/** The history in the terms of the playbooks as they are now, so that an edit is judged only once. */
function asOfNow({ history, rehearsal }: Resumption, skipped: readonly StepEntry[]): History {
  const steps = history.steps.map((step) => ({ ...step, ...rehearsal.places.get(step) }));
  return { ...history, steps: [...steps, ...skipped], plays: [...history.plays, ...rehearsal.plays] };
}

function refuseChangedAnswers({ changedAnswers }: Rehearsal): void {
  if (changedAnswers.length === 0) return;
  throw new UnderstudyError(
    'unsafe-to-resume',
    `The run cannot be resumed with other answers to its prompts: ${listOf(changedAnswers)}`,
    {
      hint: 'Answer as before or, if the finished steps may stand as they are, add --accept-changed-vars.',
    },
  );
}

/** A task that chose among the play's hosts without one of them would choose again, and differently, on that host. */
function refuseSecondLeader(resumption: Resumption): void {
  const reads = absencesOfReturning(resumption).filter(({ readPlayHosts }) => readPlayHosts);
  if (reads.length === 0) return;
  const [tasks, hosts] = [reads.map(({ task }) => `'${task}'`), reads.flatMap(({ missing }) => missing)];
  throw new UnderstudyError(
    'unsafe-to-resume',
    `The run cannot be resumed: ${listOf(tasks)} read the list of the play's hosts without ${listOf(hosts)}, and would now read another`,
    {
      hint: 'What is meant for one host could run on two. Run without --resume or, if that does no harm, add --accept-returning-hosts.',
    },
  );
}
