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

/** Options for two passes through the playbooks. What the user answers in the first is not asked again in the second. */
export function askingOnce<Options extends PlaybookOptions>(options: Options): [first: Options, second: Options] {
  const { terminal, askSecret } = options;
  const answers = new Map<string, (string | undefined)[]>();
  const keep = <T extends string | undefined>(question: string, answer: T): T => {
    answers.set(question, [...(answers.get(question) ?? []), answer]);
    return answer;
  };
  const first: Options = {
    ...options,
    terminal: terminal && { ask: async (question, how) => keep(question, await terminal.ask(question, how)) },
    askSecret: askSecret && (async (question) => keep(question, await askSecret(question))),
  };
  const second: Options = {
    ...options,
    terminal: terminal && {
      ask: async (question, how) => answers.get(question)?.shift() ?? terminal.ask(question, how),
    },
    askSecret: askSecret && (async (question) => answers.get(question)?.shift() ?? askSecret(question)),
  };
  return [first, second];
}
