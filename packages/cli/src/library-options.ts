import { suggest, UnderstudyError } from '@understudy/core';
import type { ValidateFunction } from 'ajv';

const [text, flag, count, object] = [
  { type: 'string' },
  { type: 'boolean' },
  { type: 'integer', minimum: 0 },
  { type: 'object' },
];
const texts = { type: 'array', items: text };

/** The schema of `LibraryOptions`. JSON Schema has no word for a function. */
const OPTION_SCHEMAS = {
  ...{ cwd: text, environment: object, inventory: { anyOf: [text, texts] }, limit: text, extraVars: object },
  ...{
    tags: texts,
    skipTags: texts,
    startAtTask: text,
    check: flag,
    diff: flag,
    forks: { ...count, minimum: 1 },
    verbosity: count,
  },
  ...{ connection: text, user: text, privateKeyFile: text, connectionPassword: text },
  ...{ become: flag, becomeUser: text, becomePassword: text, vaultPasswordFiles: texts },
  ...{ plugins: object, reportsOutput: flag, onEvent: { not: { anyOf: [text, flag, object] } }, signal: object },
};

let validator: Promise<ValidateFunction> | undefined;

/** A misspelt `check` would otherwise change hosts. */
export async function refuseBadOptions(options: object): Promise<void> {
  validator ??= import('ajv').then(({ default: { Ajv } }) =>
    new Ajv({ meta: false, validateSchema: false }).compile({
      type: 'object',
      properties: OPTION_SCHEMAS,
      additionalProperties: false,
    }),
  );
  const validate = await validator;
  const [fault] = (validate(options) ? undefined : validate.errors) ?? [];
  if (!fault) return;
  const unknown: unknown = fault.params.additionalProperty;
  if (typeof unknown !== 'string')
    throw new UnderstudyError('usage', `The option '${fault.instancePath.slice(1)}' ${fault.message}`);
  const names = Object.keys(OPTION_SCHEMAS);
  const hint = suggest(unknown, names) ?? `The options are: ${names.join(', ')}`;
  throw new UnderstudyError('usage', `There is no option '${unknown}'`, { hint });
}
