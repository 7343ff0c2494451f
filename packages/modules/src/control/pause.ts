import { setTimeout as sleep } from 'node:timers/promises';
import { type Controller, defineModule } from '@understudy/core';

export default defineModule({
  name: 'ansible.builtin.pause',
  summary: 'Waits for some time, or for the user to answer.',
  parameters: {
    properties: {
      minutes: { type: 'number', description: 'How long to wait, in whole minutes.' },
      seconds: { type: 'number', description: 'How long to wait, in whole seconds; at least one.' },
      prompt: { type: 'string', description: 'What to ask.' },
      echo: { type: 'boolean', default: true, description: 'Show what the user types.' },
    },
    mutuallyExclusive: [['minutes', 'seconds']],
  },
  returns: {
    user_input: 'The answer; empty after a timed wait, or without a terminal.',
    start: 'When the pause began.',
    stop: 'When it ended.',
    delta: 'Its length in whole seconds.',
    stdout: 'Its length in words.',
    echo: 'The parameter.',
  },
  supportsCheckMode: true,
  kind: 'controller',
  oncePerBatch: true,
  plan: 'waits',

  async run({ params: { minutes, seconds, prompt, echo }, controller, signal }) {
    const start = new Date();
    const wait = minutes === undefined ? seconds : Math.trunc(minutes) * 60;
    const hidden = echo ? '' : ' (output is hidden)';
    const question = `[${controller.taskTitle}]\n${prompt || 'Press enter to continue, Ctrl+C to interrupt'}${hidden}:`;
    let answer = '';
    if (wait !== undefined)
      await waitFor(Math.max(1, Math.trunc(wait)), prompt && question, hidden, controller, signal);
    else if (controller.interactive) answer = (await controller.ask(`${question}\n`, { echo })) ?? '';
    else controller.warn('Not waiting for response to prompt as stdin is not interactive');

    const stop = new Date();
    const elapsed = (stop.getTime() - start.getTime()) / 1000;
    const [length, unit] = seconds === undefined ? [elapsed / 60, 'minutes'] : [elapsed, 'seconds'];
    const stdout = `Paused for ${length.toFixed(2).replace(/0$/, '')} ${unit}`;
    return {
      changed: false,
      rc: 0,
      stderr: '',
      stdout,
      start: stamp(start),
      stop: stamp(stop),
      delta: Math.trunc(elapsed),
      echo,
      user_input: answer,
    };
  },
});

async function waitFor(
  seconds: number,
  question: string | undefined,
  hidden: string,
  controller: Controller,
  signal: AbortSignal,
): Promise<void> {
  controller.say(`Pausing for ${seconds} seconds${hidden}`);
  controller.say("(ctrl+C then 'C' = continue early, ctrl+C then 'A' = abort)");
  if (question) controller.say(question);
  if (controller.interactive) await controller.ask('', { echo: false, seconds });
  else await sleep(seconds * 1000, undefined, { signal });
}

/** Local time, as Python prints it. */
function stamp(time: Date): string {
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000)
    .toISOString()
    .replace('T', ' ')
    .replace('Z', '000');
}
