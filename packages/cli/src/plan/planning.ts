import type { PlanOptions, PlaybookOptions, RunEvent } from '@understudy/core';
import { loadToolModels } from '@understudy/modules';
import type { Output } from '../output.ts';

const PROGRESS_MS = 100;

/** The options for planning a run. Only its warnings are shown, and in a terminal how far it has got. */
export async function planOptions(
  options: PlaybookOptions,
  runsHarmless: boolean,
  output: Output,
): Promise<PlanOptions> {
  let drawn = 0;
  return {
    ...options,
    runsHarmless,
    tools: await loadToolModels(),
    onEvent: (event: RunEvent) =>
      (event.type === 'warning' || event.type === 'deprecation') && options.onEvent?.(event),
    onStep({ title }) {
      if (!output.isTerminal || performance.now() - drawn < PROGRESS_MS) return;
      drawn = performance.now();
      output.overlay = { lines: () => [`Planning: ${title}`] };
      output.flush();
    },
  };
}

/** Takes the line of progress away afterwards. */
export async function withProgress<T>(output: Output, work: () => Promise<T>): Promise<T> {
  const { overlay } = output;
  try {
    return await work();
  } finally {
    output.overlay = overlay;
    output.flush();
  }
}
