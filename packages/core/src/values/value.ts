/**
 * Python's data model, which playbooks see through every template.
 *
 * An `int` is a `number` while it is a safe integer and a `bigint` only beyond, so `===` compares
 * two of them. A `str` is a primitive that keeps invalid bytes as lone surrogates.
 */
export type Value = null | boolean | number | bigint | string | Float | Value[] | Tuple | Dict | PyObject;

/** A `dict`: ordered, and keyed by any hashable value. */
export type Dict = Map<Value, Value>;

/** A `float`, boxed so that `1.0` stays apart from `1`. */
export class Float {
  constructor(readonly value: number) {}
}

export class Tuple {
  constructor(readonly items: readonly Value[]) {}

  /** A member by name, in a named tuple. */
  field(_name: string): Value | undefined {
    return undefined;
  }
}

/** What `range` gives: a sequence, but no list. */
export class Range extends Tuple {
  constructor(
    items: readonly Value[],
    readonly bounds: readonly number[],
  ) {
    super(items);
  }
}

/** The keyword arguments of a call. */
export type Keywords = ReadonlyMap<string, Value>;

export type Operator = '+' | '-' | '*' | '/' | '//' | '%' | '**';

/**
 * Any other object that a template can hold: a date, bytes, a macro, a view of variables. The optional
 * methods are Python's protocols; one that returns `undefined` declines.
 */
export abstract class PyObject {
  /** What `type_debug` prints. */
  abstract readonly typeName: string;
  abstract repr(): string;
  str?(): string;
  truthy?(): boolean;
  equals?(other: Value): boolean;
  compare?(other: Value): number | undefined;
  /** `reflected` is set when this object is the right operand. */
  operate?(operator: Operator, other: Value, reflected: boolean): Value | undefined;
  attribute?(name: string): Value | undefined;
  item?(key: Value): Value | undefined;
  iterate?(): readonly Value[];
  contains?(item: Value): boolean;
  call?(args: readonly Value[], keywords: Keywords): Value;
  /** The plain data that stands for this object in JSON and YAML. */
  toData?(): Value;
  /** Throws if this object only stands in for a value that is missing. */
  assertDefined?(): void;
  /** @deprecated The former name of `assertDefined`. */
  demand?(): void;
}

/** A read-only mapping whose members are worked out when they are read. */
export abstract class Mapping extends PyObject {
  abstract override iterate(): readonly Value[];
  abstract override item(key: Value): Value | undefined;

  has(key: Value): boolean {
    return this.item(key) !== undefined;
  }

  override toData(): Dict {
    return new Map(this.iterate().map((key) => [key, this.item(key) ?? null]));
  }
}

/**
 * Text that carries a mark, as a subclass of `str` does in Python. It counts as its text, and whatever is made from it
 * is plain text again. Only templates see it: a finished value has none.
 */
export abstract class MarkedText extends PyObject {
  abstract readonly text: string;

  override str(): string {
    return this.text;
  }

  override truthy(): boolean {
    return this.text !== '';
  }

  override iterate(): readonly Value[] {
    return [...this.text];
  }

  override toData(): string {
    return this.text;
  }
}

export function unmarked(value: Value): Value {
  return value instanceof MarkedText ? value.text : value;
}

export function isDict(value: unknown): value is Dict {
  return value instanceof Map;
}

/** The members of a list or tuple. */
export function sequenceItems(value: Value | undefined): readonly Value[] | undefined {
  if (Array.isArray(value)) return value;
  return value instanceof Tuple ? value.items : undefined;
}
