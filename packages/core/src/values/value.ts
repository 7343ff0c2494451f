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
}

/** Any other object that a template can hold: a date, bytes, a macro, a view of variables. */
export abstract class PyObject {
  /** What `type_debug` prints. */
  abstract readonly typeName: string;
  abstract repr(): string;
}

export function isDict(value: unknown): value is Dict {
  return value instanceof Map;
}
