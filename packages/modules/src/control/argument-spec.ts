// A role's argument spec. Most of it becomes a module's schema; what a schema has no words for is checked here.
import {
  checkArguments,
  type Dict,
  isDict,
  type ParameterSchema,
  type ParametersSchema,
  parseSize,
  toStr,
  truthy,
  typeName,
  UnderstudyError,
  type Value,
} from '@understudy/core';

const SCHEMA_TYPES: Readonly<Record<string, ParameterSchema['type']>> = {
  str: 'string',
  path: 'string',
  bool: 'boolean',
  int: 'integer',
  float: 'number',
  list: 'array',
  dict: 'object',
};

const isJson = (value: Value): boolean => typeof value === 'string' || Array.isArray(value) || isDict(value);
const OTHER_TYPES: Readonly<Record<string, (value: Value) => boolean>> = {
  json: isJson,
  jsonarg: isJson,
  bytes: (value) => isSize(value, false),
  bits: (value) => isSize(value, true),
};
const TEXT_TYPES = ['str', 'path'];
/** How Ansible goes on, after it has said that it cannot convert a null to a type. */
const NULL_AS: Readonly<Record<string, string>> = {
  bool: 'a bool',
  int: 'an int',
  float: 'a float',
  list: 'a list',
  dict: 'a dict',
};

interface Checking {
  readonly faults: string[];
  /** From 2.19, a null passes as text. */
  readonly takesNullForText: boolean;
}

/** What is wrong with the values, in Ansible's words. */
export function faultsAgainst(options: Dict, values: Dict, takesNullForText: boolean): string[] {
  const checking = { faults: [], takesNullForText };
  const completed = complete(options, values, checking);
  const schema = schemaOf(options);
  // A null has been refused already, and is not missing as well.
  const required = schema.required?.filter((name) => completed.get(name) !== null) ?? [];
  return [...checkArguments({ ...schema, required }, completed, undefined).faults, ...checking.faults];
}

function whyNotNull(type: string): string {
  if (TEXT_TYPES.includes(type)) return ": 'None' is not a string and conversion is not allowed";
  return NULL_AS[type] ? `: <class 'NoneType'> cannot be converted to ${NULL_AS[type]}` : '';
}

function specsIn(options: Dict): [string, Dict][] {
  return [...options].map(([name, spec]) => [toStr(name), isDict(spec) ? spec : new Map()]);
}

const listOf = (value: Value | undefined): Value[] => (Array.isArray(value) ? value : value ? [value] : []);
const namesIn = (value: Value | undefined): string[] => listOf(value).map(toStr);
const typeOf = (spec: Dict): string => toStr(spec.get('type') ?? 'str');
const isRequired = (spec: Dict): boolean => truthy(spec.get('required') ?? false);
const hasDefault = (spec: Dict): boolean => (spec.get('default') ?? null) !== null;

/** The values with their defaults, which are checked like any other, and with something in the place of a null. */
function complete(options: Dict, values: Dict, checking: Checking): Dict {
  const completed = new Map(values);
  for (const [name, spec] of specsIn(options)) {
    const key = namesIn(spec.get('aliases')).findLast((alias) => values.has(alias)) ?? name;
    if (isRequired(spec) && hasDefault(spec))
      checking.faults.push(`internal error: required and default are mutually exclusive for ${name}`);
    const fallback = spec.get('default') ?? (truthy(spec.get('apply_defaults') ?? false) ? new Map() : undefined);
    const value = values.has(key) ? values.get(key) : fallback;
    if (value !== undefined) completed.set(key, completeValue(name, spec, value, checking));
  }
  return completed;
}

function completeValue(name: string, spec: Dict, value: Value, checking: Checking): Value {
  const [type, elements, options] = [typeOf(spec), toStr(spec.get('elements') ?? 'raw'), spec.get('options')];
  const refuse = (subject: string, given: Value, wanted: string): unknown =>
    checking.faults.push(
      `${subject} is of type <class '${typeName(given)}'> and we were unable to convert to ${wanted}`,
    );
  if (value === null) {
    const isExpected = isRequired(spec) || hasDefault(spec);
    const passes = type === 'raw' || (TEXT_TYPES.includes(type) && (checking.takesNullForText || !isExpected));
    if (isExpected && !passes) refuse(`argument '${name}'`, value, type + whyNotNull(type));
    if (passes) return isExpected || spec.has('choices') ? 'None' : null;
    const choices = spec.get('choices');
    if (Array.isArray(choices) && !choices.includes(null))
      checking.faults.push(`value of ${name} must be one of: ${choices.map(toStr).join(', ')}, got: None`);
    return null;
  }
  if (type !== 'list' && spec.get('elements'))
    checking.faults.push(
      `Invalid type ${type} for option '${toStr(value)}', elements value check is supported only with 'list' type`,
    );
  if (OTHER_TYPES[type]?.(value) === false) refuse(`argument '${name}'`, value, type);
  const stranger = listOf(value).find((item) => OTHER_TYPES[elements]?.(item) === false);
  if (stranger !== undefined) refuse(`Elements value for option '${name}'`, stranger, elements);

  const inner = (each: Value): Value => (isDict(each) && isDict(options) ? complete(options, each, checking) : each);
  return Array.isArray(value) ? value.map(inner) : inner(value);
}

function isSize(value: Value, isBits: boolean): boolean {
  try {
    parseSize(toStr(value), { isBits });
    return true;
  } catch (error) {
    if (error instanceof UnderstudyError) return false;
    throw error;
  }
}

function schemaOf(options: Dict): ParametersSchema {
  const specs = specsIn(options);
  return {
    properties: Object.fromEntries(specs.map(([name, spec]) => [name, parameterOf(spec)])),
    required: specs.filter(([, spec]) => isRequired(spec)).map(([name]) => name),
  };
}

function parameterOf(spec: Dict): ParameterSchema {
  const type = SCHEMA_TYPES[typeOf(spec)];
  const [choices, options] = [spec.get('choices'), spec.get('options')];
  const constraints = {
    ...(Array.isArray(choices) && { enum: choices.map(scalarOf) }),
    ...(isDict(options) && { ...schemaOf(options), ...rulesOf(spec) }),
  };
  const items = { type: SCHEMA_TYPES[toStr(spec.get('elements') ?? '')], ...constraints };
  return {
    type,
    aliases: namesIn(spec.get('aliases')),
    secret: truthy(spec.get('no_log') ?? false),
    ...(type === 'array' ? { items } : constraints),
  };
}

/** The rules between an option's own options. */
function rulesOf(spec: Dict): Omit<ParametersSchema, 'properties'> {
  const groups = (key: string): string[][] => listOf(spec.get(key)).map(namesIn);
  const requiredBy = spec.get('required_by');
  return {
    mutuallyExclusive: groups('mutually_exclusive'),
    requiredTogether: groups('required_together'),
    requiredOneOf: groups('required_one_of'),
    requiredIf: listOf(spec.get('required_if')).map((rule) => {
      const [name = '', value = null, requires, any = false] = listOf(rule);
      return { name: toStr(name), value: scalarOf(value), requires: namesIn(requires), any: truthy(any) };
    }),
    dependentRequired: Object.fromEntries(
      [...(isDict(requiredBy) ? requiredBy : [])].map(([name, requires]) => [toStr(name), namesIn(requires)]),
    ),
  };
}

function scalarOf(value: Value): string | number | boolean {
  return typeof value === 'object' || typeof value === 'bigint' ? toStr(value) : value;
}
