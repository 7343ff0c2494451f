import { type Dict, defineModule, ModuleFailure, type Value } from '@understudy/core';
import { checkVariableName } from './variable-names.ts';

export default defineModule({
  name: 'ansible.builtin.set_fact',
  summary: 'Sets variables of the host for the rest of the run. Every other parameter is one of them.',
  parameters: {
    properties: {
      cacheable: { type: 'boolean', default: false, description: 'Also make them facts, which the fact cache keeps.' },
    },
    additionalProperties: true,
  },
  returns: { ansible_facts: 'The variables.' },
  supportsCheckMode: true,
  kind: 'controller',
  plan: 'sets',

  run({ params, args, controller }) {
    const facts: Dict = new Map();
    for (const [name, value] of args) {
      if (name === 'cacheable') continue;
      checkVariableName(name);
      facts.set(name, controller.dialect.setFactReadsBooleans ? readBoolean(value) : value);
    }
    if (facts.size === 0)
      throw new ModuleFailure('No key/value pairs provided, at least one is required for this action to succeed');
    controller.setVariables(facts, { cacheable: params.cacheable });
    return { ansible_facts: facts };
  },
});

function readBoolean(value: Value): Value {
  return typeof value === 'string' && /^(true|false|yes|no)$/i.test(value) ? /^[ty]/i.test(value) : value;
}
