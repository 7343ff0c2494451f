import type { ValidateFunction } from 'ajv';
import type { Params } from './check.ts';
import type { ParameterSchema, ParametersSchema } from './schema.ts';

/** The keywords of JSON Schema that Ansible's argument specs have no word, and so no message, for. */
const CONSTRAINTS = [
  'minimum',
  'maximum',
  'multipleOf',
  'minLength',
  'maxLength',
  'pattern',
  'minItems',
  'maxItems',
  'uniqueItems',
] as const;

const validators = new WeakMap<ParametersSchema, Promise<ValidateFunction> | undefined>();

/** The first constraint that coerced parameters break. ajv loads only for a schema that has one, as it is slow to start. */
export async function constraintFault(schema: ParametersSchema, params: Params): Promise<string | undefined> {
  if (!validators.has(schema)) validators.set(schema, isConstrained(schema) ? compile(schema) : undefined);
  const validate = await validators.get(schema);
  if (!validate || validate(params)) return undefined;
  const [fault] = validate.errors ?? [];
  return `value of ${fault?.instancePath.slice(1).replaceAll('/', '.')} ${fault?.message}`;
}

function isConstrained(schema: ParameterSchema): boolean {
  const inner = [...Object.values(schema.properties ?? {}), ...(schema.items ? [schema.items] : [])];
  return CONSTRAINTS.some((keyword) => keyword in schema) || inner.some(isConstrained);
}

async function compile(schema: ParametersSchema): Promise<ValidateFunction> {
  const { Ajv } = (await import('ajv')).default;
  return new Ajv({ strict: false, validateSchema: false, validateFormats: false, meta: false }).compile(schema);
}
