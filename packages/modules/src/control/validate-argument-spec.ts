import { type Dict, defineModule, ModuleFailure, toStr } from '@understudy/core';
import { faultsAgainst } from './argument-spec.ts';

export default defineModule({
  name: 'ansible.builtin.validate_argument_spec',
  summary: "Checks variables against an argument spec. A role's meta/argument_specs.yml adds it as the first task.",
  parameters: {
    properties: {
      argument_spec: { type: 'object', description: "The options, as in a role's spec." },
      provided_arguments: { type: 'object', description: 'Values to check in place of the variables of those names.' },
      validate_args_context: { type: 'object', description: 'Copied to the result.' },
    },
    required: ['argument_spec'],
  },
  returns: {
    argument_errors: 'What is wrong.',
    argument_spec_data: 'The spec.',
    validate_args_context: 'The parameter.',
  },
  supportsCheckMode: true,
  kind: 'controller',

  async run({
    params: { argument_spec, provided_arguments = new Map(), validate_args_context = new Map() },
    controller,
  }) {
    const values: Dict = new Map();
    for (const name of argument_spec.keys()) {
      const value = await controller.variable(toStr(name));
      if (value !== undefined) values.set(name, value);
    }
    const faults = faultsAgainst(
      argument_spec,
      new Map([...values, ...provided_arguments]),
      controller.dialect.name === 'native',
    );
    if (faults.length === 0) return { changed: false, msg: 'The arg spec validation passed', validate_args_context };
    const result = { argument_errors: faults, argument_spec_data: argument_spec, validate_args_context };
    throw new ModuleFailure(`Validation of arguments failed:\n${faults.join('\n')}`, result);
  },
});
