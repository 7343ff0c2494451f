import type { Dict, Value } from '../values/value.ts';

/** A JSON Schema for one parameter, with the keywords that Ansible's argument specs add. */
export interface ParameterSchema extends ParameterRules, ParameterConstraints {
  /** Arguments are coerced to it as Ansible does. Without one, any value passes as it is. */
  readonly type?: 'string' | 'boolean' | 'integer' | 'number' | 'array' | 'object';
  readonly description?: string;
  /**
   * For a string. `path`: a path on the host, in which `~` and `$NAME` are expanded. `mode`: permissions, such as `0600`
   * or `u+x`, which stay octal even if YAML has read them as a number.
   */
  readonly format?: 'path' | 'mode';
  readonly enum?: readonly (string | number | boolean)[];
  readonly default?: string | number | boolean | readonly (string | number)[];
  readonly items?: ParameterSchema;
  /** An object without properties is a free `Dict`. */
  readonly properties?: Readonly<Record<string, ParameterSchema>>;
  readonly aliases?: readonly string[];
  /** The value is masked wherever it appears in the result. */
  readonly secret?: boolean;
  /** The same, but only if the boolean parameter of this name is true. */
  readonly secretIf?: string;
  /** An exception to the module's `checksNulls`. A null that is taken is false for a boolean, and otherwise not given. */
  readonly takesNull?: boolean;
  /** Ansible has this parameter and Understudy does not: any value but the default is refused, with this reason. */
  readonly unsupported?: string;
}

/** JSON Schema's own limits, checked after coercion. */
export interface ParameterConstraints {
  readonly minimum?: number;
  readonly maximum?: number;
  readonly multipleOf?: number;
  readonly minLength?: number;
  readonly maxLength?: number;
  readonly pattern?: string;
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly uniqueItems?: boolean;
}

/** Rules between an object's properties. */
export interface ParameterRules {
  readonly required?: readonly string[];
  readonly mutuallyExclusive?: readonly (readonly string[])[];
  readonly requiredTogether?: readonly (readonly string[])[];
  readonly requiredOneOf?: readonly (readonly string[])[];
  /** When `name` has `value`, all of `requires` must be given; with `any`, at least one. */
  readonly requiredIf?: readonly {
    readonly name: string;
    readonly value: string | number | boolean;
    readonly requires: readonly string[];
    readonly any?: boolean;
  }[];
  readonly dependentRequired?: Readonly<Record<string, readonly string[]>>;
}

/** The schema of all of a module's parameters. Free-form text arrives as `_raw_params`. */
export interface ParametersSchema extends ParameterRules {
  readonly properties: Readonly<Record<string, ParameterSchema>>;
  /** Accept any other parameter too, and leave it in `args`. */
  readonly additionalProperties?: boolean;
  /** Refuse any other parameter first, and as "Invalid options", as some of Ansible's action plugins do. */
  readonly saysInvalidOptions?: boolean;
}

/** The TypeScript type of an argument that passed its schema. */
export type ArgumentOf<S> = S extends { readonly enum: readonly (infer Choice)[] }
  ? Choice
  : S extends { readonly type: 'string' }
    ? string
    : S extends { readonly type: 'boolean' }
      ? boolean
      : S extends { readonly type: 'integer' | 'number' }
        ? number
        : S extends { readonly type: 'array' }
          ? (S extends { readonly items: infer Item } ? ArgumentOf<Item> : Value)[]
          : S extends { readonly properties: object }
            ? ParamsOf<S>
            : S extends { readonly type: 'object' }
              ? Dict
              : Exclude<Value, null>;

type RequiredNames<S> = S extends { readonly required: readonly (infer Name)[] } ? Name : never;

type AlwaysSet<S extends { readonly properties: object }> = {
  [Name in keyof S['properties']]: Name extends RequiredNames<S>
    ? Name
    : S['properties'][Name] extends { readonly default: unknown }
      ? Name
      : never;
}[keyof S['properties']];

/** A module's checked parameters. One that is missing or null is `undefined`, unless it has a default. */
export type ParamsOf<S extends { readonly properties: object }> = {
  readonly [Name in AlwaysSet<S>]: ArgumentOf<S['properties'][Name]>;
} & {
  readonly [Name in Exclude<keyof S['properties'], AlwaysSet<S>>]?: ArgumentOf<S['properties'][Name]>;
};
