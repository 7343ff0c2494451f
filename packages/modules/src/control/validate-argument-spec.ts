import {
  checkArguments,
  type Dict,
  defineModule,
  isDict,
  ModuleFailure,
  type ParameterSchema,
  type ParametersSchema,
  toStr,
  truthy,
  type Value,
} from '@understudy/core';

const TYPES: Readonly<Record<string, ParameterSchema['type']>> = {
  str: 'string',
  path: 'string',
  bool: 'boolean',
  int: 'integer',
  float: 'number',
  list: 'array',
  dict: 'object',
};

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
    const { faults } = checkArguments(schemaOf(argument_spec), new Map([...values, ...provided_arguments]), undefined);
    if (faults.length === 0) return { changed: false, msg: 'The arg spec validation passed', validate_args_context };
    const result = { argument_errors: faults, argument_spec_data: argument_spec, validate_args_context };
    throw new ModuleFailure(`Validation of arguments failed:\n${faults.join('\n')}`, result);
  },
});

function schemaOf(options: Dict): ParametersSchema {
  const specs = [...options].map(([name, spec]): [string, Dict] => [toStr(name), isDict(spec) ? spec : new Map()]);
  return {
    properties: Object.fromEntries(specs.map(([name, spec]) => [name, parameterOf(spec)])),
    required: specs.filter(([, spec]) => truthy(spec.get('required') ?? false)).map(([name]) => name),
  };
}

function parameterOf(spec: Dict): ParameterSchema {
  const typeOf = (name: Value | undefined): ParameterSchema['type'] => TYPES[toStr(name ?? '')];
  const type = typeOf(spec.get('type') ?? 'str');
  const [choices, options, aliases] = ['choices', 'options', 'aliases'].map((key) => spec.get(key));
  const constraints = {
    ...(Array.isArray(choices) && {
      enum: choices.map((choice) =>
        typeof choice === 'object' || typeof choice === 'bigint' ? toStr(choice) : choice,
      ),
    }),
    ...(isDict(options) && schemaOf(options)),
  };
  const inner = type === 'array' ? { items: { type: typeOf(spec.get('elements')), ...constraints } } : constraints;
  return {
    type,
    aliases: Array.isArray(aliases) ? aliases.map(toStr) : [],
    secret: truthy(spec.get('no_log') ?? false),
    ...inner,
  };
}
