import { askingOnce, type PlaybookOptions, planPlaybooks, UnderstudyError } from '@understudy/core';
import type { Output } from '../output.ts';
import { hostEntries } from './describe.ts';
import { readPlan, whatMoved } from './plan-file.ts';
import { planOptions, withProgress } from './planning.ts';

const MOST_NAMED = 20;

/** `playbook --plan FILE`: plans again, and throws unless that gives the saved plan. Returns the options for the run. */
export async function holdToPlan<Options extends PlaybookOptions>(
  file: string,
  playbooks: readonly string[],
  options: Options,
  output: Output,
): Promise<Options> {
  const saved = readPlan(file);
  const forPass = askingOnce(options);
  const forecast = await withProgress(output, async () =>
    planPlaybooks(playbooks, await planOptions({ ...forPass(), onEvent: undefined }, saved.runsHarmless, output)),
  );
  options.signal?.throwIfAborted();
  const moved = whatMoved(saved, hostEntries(forecast, options.settings));
  if (moved.length === 0) return forPass();
  const lines = [
    ...moved.slice(0, MOST_NAMED),
    ...(moved.length > MOST_NAMED ? [`and ${moved.length - MOST_NAMED} more`] : []),
  ];
  throw new UnderstudyError(
    'plan-outdated',
    `The plan ${file} no longer holds, so nothing was run:\n  ${lines.join('\n  ')}`,
    {
      hint: 'Give the same arguments as to `plan`. If they are the same, plan again, and read what is new.',
    },
  );
}
