import { UnderstudyError } from '../errors/error.ts';
import { changesBetween } from './digests.ts';
import type { Digests, RunEntry } from './entries.ts';
import { type JournalContent, readJournal } from './journal-file.ts';
import { modifiedAt, type StateFolder } from './state-folder.ts';
import { describeTime } from './wording.ts';

export interface FoundJournal {
  readonly path: string;
  readonly content: JournalContent;
  readonly run: RunEntry;
}

/**
 * The journal of this command whose run had these extra variables, or as many of them as possible and no others.
 * If there is none such, the only journal will do, provided that the user accepts the difference.
 */
export function chooseJournal(state: StateFolder, extraVars: Digests, acceptsChanges: boolean): string {
  const journals = state.journals().map((path) => {
    const { run } = openJournal(state, path);
    return { path, run, changes: changesBetween(run.extraVars ?? {}, extraVars) };
  });
  const countOf = ({ run }: (typeof journals)[number]): number => Object.keys(run.extraVars ?? {}).length;
  const [fitting] = journals.filter(({ changes }) => changes.length === 0).sort((a, b) => countOf(b) - countOf(a));
  const [newest, other] = journals;
  if (!newest) throw nothingToResume();
  if (fitting || (acceptsChanges && !other)) return (fitting ?? newest).path;

  const lines = journals.map(
    ({ run, changes }) => `${changes.join(', ')}, for the run that began ${describeTime(run.started)}`,
  );
  throw new UnderstudyError(
    'unsafe-to-resume',
    `The run cannot be resumed with other extra variables than it had:\n  ${lines.join('\n  ')}`,
    {
      hint: other
        ? 'Give the extra variables of the run that you mean.'
        : 'Give them as they were or, if the finished steps may stand as they are, add --accept-changed-vars.',
    },
  );
}

export function openJournal(state: StateFolder, path: string): FoundJournal {
  const content = readJournal(path, state.key);
  const run = content.format === 2 ? content.entries.find((entry) => entry.kind === 'run') : undefined;
  const time = modifiedAt(path);
  return { path, content, run: run ?? { kind: 'run', id: '', started: time, resumed: time, extraVars: undefined } };
}

export function nothingToResume(): UnderstudyError {
  return new UnderstudyError('nothing-to-resume', 'There is no run to resume', {
    hint: 'A journal belongs to one folder, with the same playbooks, inventory, limit and tags, and is deleted when its run succeeds.',
  });
}
