import { defineModule, ModuleFailure, toStr, UnderstudyError, type Value } from '@understudy/core';

const VERSION_HINT =
  'This checks the version of Ansible. Choose the one that Understudy stands in for with --ansible-version.';

export default defineModule({
  name: 'ansible.builtin.assert',
  summary: 'Fails the task unless every condition holds.',
  parameters: {
    saysInvalidOptions: true,
    properties: {
      that: { description: 'A condition or a list of them, written as for `when`.' },
      fail_msg: { aliases: ['msg'], description: 'The message, or a list of messages, when one does not hold.' },
      success_msg: { description: 'The message, or a list of messages, when all hold.' },
      quiet: { type: 'boolean', default: false, takesNull: true, description: 'Do not print the result in full.' },
    },
    required: ['that'],
  },
  returns: { assertion: 'The first condition that did not hold.', evaluated_to: 'Then false.', msg: 'The message.' },
  supportsCheckMode: true,
  kind: 'controller',
  unrendered: ['that'],

  async run({ params, controller }) {
    const failure = checkedMessage('fail_msg or msg', params.fail_msg ?? 'Assertion failed');
    const success = checkedMessage('success_msg', params.success_msg ?? 'All assertions passed');
    const loudness = params.quiet ? {} : { _ansible_verbose_always: true };
    for (const assertion of Array.isArray(params.that) ? params.that : [params.that]) {
      if (await controller.condition('that', assertion)) continue;
      const hint = toStr(assertion).includes('ansible_version') ? VERSION_HINT : undefined;
      throw new ModuleFailure('Assertion failed', { ...loudness, assertion, evaluated_to: false, msg: failure }, hint);
    }
    return { ...loudness, changed: false, msg: success };
  },
});

function checkedMessage(name: string, message: Value): Value {
  if ((Array.isArray(message) ? message : [message]).every((line) => typeof line === 'string')) return message;
  throw new UnderstudyError('task-aborted', `Incorrect type for ${name}, expected a string or a list of strings`);
}
