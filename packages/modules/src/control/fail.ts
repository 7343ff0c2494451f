import { defineModule } from '@understudy/core';

export default defineModule({
  name: 'ansible.builtin.fail',
  summary: 'Fails the task with a message.',
  parameters: {
    saysInvalidOptions: true,
    properties: { msg: { default: 'Failed as requested from task', description: 'Why.' } },
  },
  returns: { msg: 'The message.' },
  supportsCheckMode: true,
  kind: 'controller',

  run: ({ params: { msg } }) => ({ failed: true, msg }),
});
