import { type Controller, defineModule, hasCode, toStr, type Value } from '@understudy/core';

export default defineModule({
  name: 'ansible.builtin.debug',
  summary: 'Prints a message or the value of an expression.',
  parameters: {
    properties: {
      msg: { description: 'What to print. By default, a greeting.' },
      var: { description: 'An expression to print the value of, written without braces.' },
      verbosity: { type: 'integer', default: 0, description: 'Print only when the run has at least this many `-v`.' },
    },
    mutuallyExclusive: [['msg', 'var']],
  },
  returns: { msg: 'The message. With `var`, the value is under the text of the expression instead.' },
  supportsCheckMode: true,
  kind: 'controller',
  display: 'message',

  async run({ params, args, controller }) {
    if (params.verbosity > controller.verbosity)
      return { skipped: true, skipped_reason: 'Verbosity threshold not met.' };
    if (!params.var) return { msg: args.has('msg') ? args.get('msg') : 'Hello world!', _ansible_verbose_always: true };
    const [key, value] = await evaluate(params.var, controller);
    return new Map<Value, Value>([
      [key, value],
      ['_ansible_verbose_always', true],
    ]);
  },
});

async function evaluate(expression: Value, controller: Controller): Promise<[string, Value]> {
  if (typeof expression === 'object') return [`<class '${Array.isArray(expression) ? 'list' : 'dict'}'>`, expression];
  const text = toStr(expression);
  try {
    return [text, await controller.evaluate('var', text)];
  } catch (error) {
    if (!hasCode(error, 'undefined')) throw error;
    if (controller.dialect.defersErrors) return [text, `<< error 1 - ${error.message} >>`];
    return [text, `VARIABLE IS NOT DEFINED!${controller.verbosity > 0 ? `: ${error.message}` : ''}`];
  }
}
