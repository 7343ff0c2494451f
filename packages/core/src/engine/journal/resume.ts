import { UnderstudyError } from '../../errors/error.ts';
import { toDict } from '../../values/data.ts';
import { toWire } from '../../values/wire.ts';
import type { AskOptions, PlaybookOptions } from '../options.ts';
import type { Entry, StepName } from './entries.ts';
import { JournalFile } from './file.ts';
import { type Ended, Journal, type Past } from './journal.ts';

/** One host's past: the steps that stand, and the one that it stopped at. */
interface HostPast {
  readonly steps: Ended[];
  readonly failed?: StepName | undefined;
  readonly inFlight?: StepName | undefined;
}

/**
 * Runs the playbooks twice. The rehearsal only recalls, so an edit to what has run is refused before any host is
 * touched. The real run recalls the same steps, and goes on from each host's last.
 */
export async function resume<Result>(
  playbooks: readonly string[],
  given: PlaybookOptions,
  start: (options: PlaybookOptions, journal: Journal) => Promise<Result>,
): Promise<Result> {
  if (given.check || given.startAtTask !== undefined || given.step)
    throw new UnderstudyError('usage', '--resume does not go with --check, --start-at-task or --step');
  const file = new JournalFile(playbooks, given);
  const entries = readEntries(file);
  const hosts = byHost(entries);
  const mended = entries.flatMap((entry) => (entry.kind === 'mended' ? entry.prints : []));
  let isRehearsing = true;
  const options = askingOnce(given, () => isRehearsing);

  const rehearsal = new Journal(undefined, pastOf(hosts, mended));
  await start({ ...options, isSilent: true }, rehearsal);
  given.signal?.throwIfAborted();
  rehearsal.requireAllRecalled();
  isRehearsing = false;

  for (const { steps, inFlight } of hosts.values()) {
    if (inFlight && (await decide(inFlight, hosts, given)) === 'skip') steps.push(skipped(inFlight));
  }
  const past = pastOf(hosts, mended);
  const steps = [...past.steps.values()].flat();
  given.onEvent?.({ type: 'notice', text: `Resuming after ${steps.length} steps on ${hosts.size} hosts.` });
  file.append(JSON.stringify([{ kind: 'mended', prints: [...past.mendable] }, ...steps]));
  return start(options, new Journal(file, past));
}

function readEntries(file: JournalFile): Entry[] {
  const frames = file.read();
  if (frames) return frames.flatMap((frame): Entry[] => JSON.parse(frame));
  throw new UnderstudyError('failed', 'There is no run to resume', {
    hint: 'A journal belongs to one folder, with the same playbooks, inventory, limit and tags, and is deleted when its run succeeds.',
  });
}

function byHost(entries: readonly Entry[]): Map<string, HostPast> {
  const lists = new Map<string, Entry[]>();
  for (const entry of entries) {
    if (entry.kind !== 'mended')
      lists
        .set(entry.host, lists.get(entry.host) ?? [])
        .get(entry.host)
        ?.push(entry);
  }
  return new Map([...lists].map(([host, list]) => [host, hostPast(list)]));
}

/** What ran after a failure, in `always`, does not stand: it will run again after the mended task. */
function hostPast(entries: readonly Entry[]): HostPast {
  const forgiven = entries.findLastIndex(({ kind }) => kind === 'forgiven');
  const end = entries.findIndex(({ kind }, index) => kind === 'failed' && index > forgiven);
  const standing = end < 0 ? entries : entries.slice(0, end);
  const steps = standing.filter((entry) => entry.kind === 'ended');
  const [failure, last] = [entries[end], standing.at(-1)];
  if (failure?.kind === 'failed') return { steps, failed: failure.isOwnFault ? steps.pop() : undefined };
  if (last?.kind === 'began') return { steps, inFlight: last };
  if (last?.kind !== 'ended' || last.outcome?.status !== 'unreachable' || last.outcome.ignored) return { steps };
  // The connection may have broken while the step ran, if it is one that changes the host.
  const lost = steps.pop();
  return standing.at(-2)?.kind === 'began' ? { steps, inFlight: lost } : { steps, failed: lost };
}

function pastOf(hosts: ReadonlyMap<string, HostPast>, mended: readonly string[]): Past {
  const stoppedAt = [...hosts.values()].flatMap(({ failed, inFlight }) => (failed ?? inFlight)?.print ?? []);
  return {
    steps: new Map([...hosts].map(([host, { steps }]) => [host, steps])),
    mendable: new Set([...mended, ...stoppedAt]),
  };
}

async function decide(
  step: StepName,
  hosts: ReadonlyMap<string, HostPast>,
  options: PlaybookOptions,
): Promise<'rerun' | 'skip'> {
  const { inFlight, terminal, onEvent } = options;
  const describe = ({ title, host }: StepName): string => `'${title}' was in flight on ${host}`;
  if (inFlight) {
    onEvent?.({ type: 'notice', text: `${describe(step)}, and is ${inFlight === 'skip' ? 'skipped' : 'run again'}.` });
    return inFlight;
  }
  if (!terminal) {
    const all = [...hosts.values()].flatMap((each) => (each.inFlight ? [describe(each.inFlight)] : []));
    throw new UnderstudyError('usage', `It is not known whether these steps took effect:\n  ${all.join('\n  ')}`, {
      hint: 'Look at the hosts, then add --in-flight=rerun or --in-flight=skip.',
    });
  }
  for (;;) {
    const answer = await terminal.ask(`${describe(step)}, and may have taken effect. (r)erun or (s)kip it? `, {
      echo: true,
    });
    if (/^(r|rerun|s|skip)$/i.test(answer ?? '')) return /^r/i.test(answer ?? '') ? 'rerun' : 'skip';
  }
}

function skipped(step: StepName): Ended {
  const result = toWire(
    toDict({ changed: false, skipped: true, skip_reason: 'It was in flight when the run was cut off' }),
  );
  return { ...step, kind: 'ended', outcome: { status: 'skipped', result } };
}

/** What the user answered in the rehearsal is answered for them in the real run. */
function askingOnce(options: PlaybookOptions, isRehearsing: () => boolean): PlaybookOptions {
  const { askSecret, terminal } = options;
  const remembering = <Rest extends unknown[], Answer>(
    ask: (question: string, ...rest: Rest) => Promise<Answer>,
  ): typeof ask => {
    const answers = new Map<string, Promise<Answer>[]>();
    return (question, ...rest) => {
      const known = isRehearsing() ? undefined : answers.get(question)?.shift();
      const answer = known ?? ask(question, ...rest);
      if (isRehearsing()) answers.set(question, [...(answers.get(question) ?? []), answer]);
      return answer;
    };
  };
  return {
    ...options,
    askSecret: askSecret && remembering(askSecret),
    terminal: terminal && { ask: remembering((question, how: AskOptions) => terminal.ask(question, how)) },
  };
}
