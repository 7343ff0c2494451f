import { defineModule, ModuleFailure } from '@understudy/core';
import { TaskClock } from '../shared/task-clock.ts';
import { afterLoggingIn } from './reconnect.ts';

export default defineModule({
  name: 'ansible.builtin.wait_for_connection',
  summary: 'Waits until the host can be logged in to.',
  parameters: {
    saysInvalidOptions: true,
    properties: {
      connect_timeout: { type: 'integer', default: 5, description: 'Seconds allowed for each connection.' },
      delay: { type: 'integer', default: 0, description: 'Seconds to wait before the first try.' },
      sleep: { type: 'integer', default: 1, description: 'Seconds between tries.' },
      timeout: { type: 'integer', default: 600, description: 'Seconds to keep trying.' },
    },
  },
  returns: { elapsed: 'The seconds that it waited.' },
  supportsAsync: false,
  plan: 'waits',

  async run(context) {
    const { params, host, controller, signal } = context;
    const clock = new TaskClock(signal);
    // The connection's own timeout covers reaching the host; this one, the login after that.
    const allowed = (await controller.connection()).timeout + params.connect_timeout;
    let lastError = '';
    await clock.pause(params.delay);
    const answered = await clock.until(params.delay + params.timeout, params.sleep, async () => {
      const answer = await afterLoggingIn(context, allowed, () => host.which('sh'));
      if (!(answer instanceof Error)) return true;
      lastError = answer.message;
      return undefined;
    });
    const { elapsed } = clock;
    if (!answered) throw new ModuleFailure(`timed out waiting for ping module test: ${lastError}`, { elapsed });
    return { elapsed };
  },
});
