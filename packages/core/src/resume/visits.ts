import { UnderstudyError } from '../errors/error.ts';
import { NAMES } from '../task/connection-variables.ts';
import type { TaskInputs } from '../task/inputs.ts';
import { isTemplate } from '../template/index.ts';
import { toStr } from '../values/repr.ts';
import type { RunEntry } from './entries.ts';
import type { StateFolder } from './state-folder.ts';
import { describeTime, listOf } from './wording.ts';

/** What tells a machine from another in any inventory: its address and port where those are plain, else its name. */
export function addressOf({ host, variables }: TaskInputs): string {
  const read = (names: readonly string[], fallback: string): string => {
    const text = toStr(names.map((name) => variables.get(name)).find(Boolean)?.value ?? fallback);
    return isTemplate(text) ? host : text;
  };
  return `${read(NAMES.address, host)}:${read(NAMES.port, '22')}`;
}

/** Going on after a later run could put a host back to what the earlier one wanted. `addresses` are by host. */
export function refuseIfOvertaken(state: StateFolder, run: RunEntry, addresses: ReadonlyMap<string, string>): void {
  const later = [...addresses].flatMap(([host, address]) => {
    const visit = state.lastVisit(address);
    return visit && visit.run !== run.id && visit.time > run.resumed ? [{ host, ...visit }] : [];
  });
  const last = later.toSorted((a, b) => a.time - b.time).at(-1);
  if (!last) return;
  throw new UnderstudyError(
    'unsafe-to-resume',
    `The run cannot be resumed: a later run has overtaken it on ${listOf(later.map(({ host }) => host))}. That was ${last.playbooks.join(' ')}, ${describeTime(last.time)}`,
    { hint: 'Going on could undo its work. Run without --resume or, if it does no harm, add --accept-overtaken.' },
  );
}
