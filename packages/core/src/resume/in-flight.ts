import { ignore } from '../concurrency/promises.ts';
import { UnderstudyError } from '../errors/error.ts';
import { createContext } from '../task/context.ts';
import type { Terminal } from '../task/inputs.ts';
import { toDict } from '../values/data.ts';
import { toWire } from '../values/wire.ts';
import type { Resumption } from './describe-resume.ts';
import { placeOf, type StepEntry } from './entries.ts';
import type { ResumeOptions } from './options.ts';
import { isEditInPlace, isSameTask } from './task-identity.ts';
import { listOf } from './wording.ts';

const SKIPPED = toDict({ changed: false, skipped: true, skip_reason: 'It was in flight when the run was cut off' });

/** Has the user decide on each step that may or may not have taken effect. Returns those that are to count as done. */
export async function settleStepsInFlight(resumption: Resumption, options: ResumeOptions): Promise<StepEntry[]> {
  const { inFlight, terminal, onEvent } = options;
  const stops = [...resumption.history.stops].filter(
    ([host, { reason }]) => reason === 'in flight' && resumption.isKnown(host),
  );
  const steps = [...new Set(stops.map(([, { dropped }]) => dropped[0]))];
  if (steps.length > 0 && !inFlight && !terminal) {
    const message = `It is not known whether these steps took effect:\n  ${steps.map(describeStep).join('\n  ')}`;
    throw new UnderstudyError('step-in-flight', message, {
      hint: 'Look at the hosts, then add --in-flight=rerun or --in-flight=skip.',
    });
  }
  const skipped: StepEntry[] = [];
  for (const step of steps) {
    const choice = inFlight ?? (terminal && (await ask(terminal, step)));
    onEvent?.({
      type: 'notice',
      text: `${describeStep(step)}, and is ${choice === 'skip' ? 'skipped' : 'run again'}.`,
    });
    if (choice === 'skip') skipped.push(await asSkipped(step, resumption));
  }
  return skipped;
}

function describeStep({ title, hosts }: StepEntry): string {
  return `'${title}' was in flight on ${listOf(hosts)}`;
}

async function ask(terminal: Terminal, step: StepEntry): Promise<'rerun' | 'skip'> {
  const question = `${describeStep(step)}, and may have taken effect. (r)erun or (s)kip it? `;
  for (;;) {
    const answer = (await terminal.ask(question, { echo: true })) ?? '';
    if (/^(r|rerun|s|skip)$/i.test(answer)) return /^r/i.test(answer) ? 'rerun' : 'skip';
  }
}

/** Only the very task that was cut off may be skipped. It may have changed the host, so it notifies its handlers. */
async function asSkipped(step: StepEntry, { rehearsal }: Resumption): Promise<StepEntry> {
  const turn = step.hosts.map((host) => rehearsal.nextTurns.get(host)).find(Boolean);
  const place = turn && placeOf(turn);
  if (!turn || !place || !(isSameTask(step.task, place.task) || isEditInPlace(step.task, place.task))) {
    throw new UnderstudyError(
      'unsafe-to-resume',
      `The run cannot be resumed: ${describeStep(step)}, and is no longer what comes next there`,
      {
        hint: 'Put it back in its place to skip it, or go on with --in-flight=rerun.',
      },
    );
  }
  // A name that needs the task's item or result cannot be known.
  const notify = await createContext(turn.inputs).keywords.list('notify')?.catch(ignore);
  const outcome = { host: turn.inputs.host, status: 'skipped', result: toWire(SKIPPED), notify } as const;
  return { ...step, ...place, outcome };
}
