import { suggest } from '../errors/suggest.ts';
import { parseBoolean } from '../values/convert.ts';
import { toValue } from '../values/data.ts';
import { memoized } from '../values/memoized.ts';
import { toStr, typeName } from '../values/repr.ts';
import { type Dict, isDict, type Value } from '../values/value.ts';
import { ANSIBLE_TYPE_NAMES, coerce, type ParameterType, whyNot } from './coerce.ts';
import { dependencyFaults, exclusionFaults, spell } from './rules.ts';
import type { ParameterSchema, ParametersSchema } from './schema.ts';

export type Params = Record<string, unknown>;

export interface CheckedArguments {
  readonly params: Params;
  /** Ansible's messages, in its order. A task fails with the first. */
  readonly faults: readonly string[];
  /** For a name that is not a parameter, the one that was probably meant. */
  readonly hint: string | undefined;
  /** The texts of the parameters that are secret. */
  readonly secrets: readonly string[];
  readonly warnings: readonly string[];
}

/**
 * What a null is for a parameter that needs a value. `absent`: as if it were not given. `refused`: a fault, as in Ansible
 * up to 2.18. `empty`: the same, but where text is wanted it is the empty text, as from 2.19.
 */
export type NullMeaning = 'absent' | 'refused' | 'empty';

/** Applies aliases, defaults and Ansible's coercions to a task's arguments, and checks them against the schema. A role has no `moduleName`. */
export function checkArguments(
  schema: ParametersSchema,
  args: Dict,
  moduleName: string | undefined,
  nulls: NullMeaning = 'absent',
): CheckedArguments {
  const checker = new Checker(moduleName, nulls);
  const params = checker.object(schema, args, []);
  return { params, faults: checker.faults, hint: checker.hint, secrets: checker.secrets, warnings: checker.warnings };
}

/** From each parameter's name and aliases to its name. */
export function namesOf({ properties }: ParametersSchema): ReadonlyMap<string, string> {
  return canonicalNames(properties);
}

const canonicalNames = memoized((properties: ParametersSchema['properties']): ReadonlyMap<string, string> => {
  const entries = Object.entries(properties);
  return new Map(entries.flatMap(([name, { aliases = [] }]) => [name, ...aliases].map((each) => [each, name])));
});

class Checker {
  readonly faults: string[] = [];
  readonly secrets: string[] = [];
  readonly warnings: string[] = [];
  hint: string | undefined;

  constructor(
    private readonly moduleName: string | undefined,
    private readonly nulls: NullMeaning,
  ) {}

  /** `path` names the parameters that this object lies in. */
  object(schema: ParametersSchema, args: Dict, path: readonly string[]): Params {
    const report = (faults: readonly string[]): void => {
      for (const fault of faults) this.faults.push(path.length > 0 ? `${fault} found in ${path.join(' -> ')}` : fault);
    };
    const { given, unknown } = this.resolveAliases(schema, args);
    report(exclusionFaults(schema, (name) => given.has(name)));
    this.settleNulls(schema, given);
    const missing =
      schema.required?.filter((name) => !given.has(name) && schema.properties[name]?.default === undefined) ?? [];
    if (missing.length > 0) report([`missing required arguments: ${missing.toSorted().join(', ')}`]);

    const params: Params = {};
    for (const name in schema.properties) {
      const parameter = schema.properties[name] ?? {};
      const value = given.get(name);
      if (value === undefined) {
        if (parameter.default !== undefined)
          params[name] = Array.isArray(parameter.default) ? [...parameter.default] : parameter.default;
        continue;
      }
      if (parameter.secret) this.secrets.push(...textsIn(value));
      params[name] = this.value(parameter, value, [...path, name], report);
      if (parameter.unsupported !== undefined && JSON.stringify(params[name]) !== JSON.stringify(parameter.default)) {
        report([`Understudy does not support the parameter '${name}' of ${this.moduleName}: ${parameter.unsupported}`]);
      }
    }
    for (const [name, value] of given) {
      const { secretIf } = schema.properties[name] ?? {};
      if (secretIf !== undefined && params[secretIf] === true) this.secrets.push(...textsIn(value));
    }
    report(dependencyFaults(schema, params));
    if (unknown.length > 0 && !schema.additionalProperties) this.refuseUnknown(schema, unknown, path);
    return params;
  }

  /** An alias beats the name itself. */
  private resolveAliases(schema: ParametersSchema, args: Dict): { given: Map<string, Value>; unknown: string[] } {
    const names = namesOf(schema);
    const given = new Map<string, Value>();
    const unknown: string[] = [];
    for (const [key, value] of args) {
      const written = toStr(key);
      const name = names.get(written);
      if (name === undefined) unknown.push(written);
      if (name === undefined || (value === null && this.nulls === 'absent')) continue;
      if (written !== name && args.has(name))
        this.warnings.push(`Both option ${name} and its alias ${written} are set.`);
      if (written !== name || !given.has(name)) given.set(name, value);
    }
    return { given, unknown };
  }

  /** Leaves only the nulls that are faults. */
  private settleNulls(schema: ParametersSchema, given: Map<string, Value>): void {
    for (const [name, value] of given) {
      if (value !== null) continue;
      const parameter = schema.properties[name] ?? {};
      const { type, takesNull } = parameter;
      if (takesNull && type === 'boolean') given.set(name, false);
      else if (takesNull ?? !needsValue(parameter, schema.required?.includes(name))) given.delete(name);
      else if (this.nulls === 'empty' && type === 'string') given.set(name, '');
    }
  }

  private value(
    schema: ParameterSchema,
    value: Value,
    path: readonly string[],
    report: (faults: string[]) => void,
  ): unknown {
    const name = path.at(-1);
    if (schema.format === 'mode' && typeof value === 'number') return `0${value.toString(8).padStart(3, '0')}`;
    const coerced = schema.type ? coerce(value, schema.type) : value;
    if (coerced === undefined || (value === null && schema.type))
      return report([conversionFault(`argument '${name}'`, value, schema.type)]);
    if (schema.items && Array.isArray(coerced)) return this.list(schema.items, coerced, path, report);
    if (schema.properties && isDict(coerced))
      return this.object({ ...schema, properties: schema.properties }, coerced, path);
    if (!schema.enum) return coerced;
    const choice = choose(schema.enum, coerced);
    if (choice === undefined)
      report([`value of ${name} must be one of: ${schema.enum.map(spell).join(', ')}, got: ${toStr(coerced)}`]);
    return choice;
  }

  private list(
    schema: ParameterSchema,
    items: Value[],
    path: readonly string[],
    report: (faults: string[]) => void,
  ): unknown[] {
    const { type, enum: choices } = schema;
    const name = path.at(-1);
    const coerced = items.map((item) => (type && item !== null ? coerce(item, type) : item));
    const bad = items.find((item, index) => coerced[index] === undefined || (item === null && type !== undefined));
    if (bad !== undefined) report([conversionFault(`Elements value for option '${name}'`, bad, type)]);
    const strangers = choices ? coerced.filter((item) => choose(choices, item ?? null) === undefined) : [];
    if (bad === undefined && strangers.length === 0) return items.map((item) => this.value(schema, item, path, report));
    if (choices && bad === undefined) {
      const unmatched = strangers.map((item) => toStr(item ?? null)).join(', ');
      report([
        `value of ${name} must be one or more of: ${choices.map(spell).join(', ')}. Got no match for: ${unmatched}`,
      ]);
    }
    return [];
  }

  private refuseUnknown(schema: ParametersSchema, unknown: string[], path: readonly string[]): void {
    this.hint ??= suggest(unknown[0] ?? '', namesOf(schema).keys());
    if (schema.saysInvalidOptions) {
      this.faults.unshift(`Invalid options for ${this.moduleName}: ${unknown.toSorted().join(',')}`);
      return;
    }
    const names = Object.keys(schema.properties).sort();
    const aliases = [...namesOf(schema).keys()].filter((name) => !names.includes(name)).sort();
    const supported = names.join(', ') + (aliases.length > 0 ? ` (${aliases.join(', ')})` : '');
    const listed = unknown.map((name) => [...path, name].join('.')).sort();
    const lead = this.moduleName === undefined ? '' : `Unsupported parameters for (${this.moduleName}) module: `;
    this.faults.push(`${lead}${listed.join(', ')}. Supported parameters include: ${supported}.`);
  }
}

function needsValue({ type, default: fallback, enum: choices }: ParameterSchema, isRequired = false): boolean {
  return type !== undefined && (isRequired || fallback !== undefined || choices !== undefined);
}

type Choice = string | number | boolean;

/** YAML reads an unquoted `yes` as a boolean, which is then the text `True`; it still means the one choice like it. */
function choose(choices: readonly Choice[], value: Value): Choice | undefined {
  const exact = choices.find((choice) => choice === value);
  if (exact !== undefined || (value !== 'True' && value !== 'False')) return exact;
  const alike = choices.filter((choice) => parseBoolean(toValue(choice)) === (value === 'True'));
  return alike.length === 1 ? alike[0] : undefined;
}

function conversionFault(subject: string, value: Value, type: ParameterType = 'string'): string {
  const target = ANSIBLE_TYPE_NAMES[type];
  return `${subject} is of type <class '${typeName(value)}'> and we were unable to convert to ${target}: ${whyNot(value, type)}`;
}

function textsIn(value: Value): string[] {
  if (Array.isArray(value)) return value.flatMap(textsIn);
  if (isDict(value)) return [...value.values()].flatMap(textsIn);
  return value === null || value === '' || typeof value === 'boolean' ? [] : [toStr(value)];
}
