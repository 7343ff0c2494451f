import { randomBytes } from 'node:crypto';
import type { PlaybookOptions } from '../engine/options.ts';
import type { Project } from '../engine/project.ts';
import { openForPlaybooks, type RunResult, runInProject } from '../engine/run-playbooks.ts';
import { hasCode } from '../errors/error.ts';
import { digestsOf } from './digests.ts';
import type { Digests, RunEntry } from './entries.ts';
import { pendingHandlers } from './history.ts';
import { cannotKeep, Journal } from './journal.ts';
import { readJournal } from './journal-file.ts';
import { Recorder } from './recorder.ts';
import { StateFolder } from './state-folder.ts';
import { listOf } from './wording.ts';

/** Runs playbooks from their start, and keeps a journal, so that a run which does not succeed can be resumed. */
export async function runJournaled(names: readonly string[], options: PlaybookOptions): Promise<RunResult> {
  const project = await openForPlaybooks(names, options);
  const journal = await startJournal(new StateFolder(names, options), project, options).catch((error: unknown) =>
    project.warn(cannotKeep(error)),
  );
  if (!journal) return runInProject(project, names, options);
  return closingAfter(journal, runInProject(project, names, options, new Recorder(journal)));
}

export async function closingAfter(journal: Journal, running: Promise<RunResult>): Promise<RunResult> {
  let status: RunResult['status'] = 'interrupted';
  try {
    const result = await running;
    status = result.status;
    return result;
  } finally {
    journal.close(status === 'ok' ? 'succeeded' : status === 'interrupted' ? 'stopped' : 'failed');
  }
}

export function newRunEntry(extraVars: Digests, startAtTask: string | undefined): RunEntry {
  const now = Date.now();
  return { kind: 'run', id: randomBytes(8).toString('hex'), started: now, resumed: now, extraVars, startAtTask };
}

async function startJournal(state: StateFolder, project: Project, options: PlaybookOptions): Promise<Journal> {
  const extraVars = digestsOf(project.extraVars);
  const replaces: string[] = [];
  for (const path of state.journalsWith(extraVars)) {
    const unlock = await state.lock(path);
    unlock?.();
    if (unlock) replaces.push(path);
  }
  for (const path of replaces) warnOfPendingHandlers(state, path, project);
  return Journal.start({ state, run: newRunEntry(extraVars, options.startAtTask), replaces, warn: project.warn });
}

/** A task that has changed a host will not change it again, and so will not notify again. */
function warnOfPendingHandlers(state: StateFolder, path: string, { warn }: Project): void {
  const pending = [...pendingIn(state, path)];
  if (pending.length === 0) return;
  const [hosts, names] = [
    pending.map(([host]) => host),
    pending.flatMap(([, each]) => each.map((name) => `'${name}'`)),
  ];
  warn(
    `The last run of this command stopped before these handlers ran on ${listOf(hosts)}: ${listOf(names)}. This run starts afresh, and runs them only if a task notifies them again. --resume would have kept them.`,
  );
}

function pendingIn(state: StateFolder, path: string): ReadonlyMap<string, string[]> {
  try {
    const content = readJournal(path, state.key);
    return content.format === 2 ? pendingHandlers(content.entries) : new Map();
  } catch (error) {
    if (hasCode(error, 'journal-unreadable')) return new Map();
    throw error;
  }
}
