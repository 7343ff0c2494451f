import { fault } from './fault.ts';
import { isNumeric, toDouble } from './number.ts';
import { typeName } from './repr.ts';
import { Float, type Keywords, MarkedText, PyObject, type Value } from './value.ts';

export const NO_KEYWORDS: Keywords = new Map();

/** A function as a template calls it. `self` is a method's object, or a filter's context. */
export type Callable<Self> = (self: Self, args: readonly Value[], keywords: Keywords) => Value;

/**
 * Gives `body` its arguments by Python's rules. `signature` names the parameters, as in `old new count?`;
 * one that is marked `?` and not given arrives as `undefined`, so `body` can default it.
 */
export function signed<Self>(signature: string, body: (self: Self, ...args: Value[]) => Value): Callable<Self> {
  const parameters = signature.split(' ').filter(Boolean);
  const names = parameters.map((parameter) => parameter.replace('?', ''));
  const required = parameters.filter((parameter) => !parameter.endsWith('?')).length;
  const callable: Callable<Self> = (self, args, keywords) => {
    if (args.length > names.length)
      throw fault(`takes at most ${names.length} argument(s), but ${args.length} were given`);
    const bound = keywords.size === 0 ? args : withKeywords(names, args, keywords);
    for (let index = 0; index < required; index++) {
      if (bound[index] === undefined) throw fault(`missing 1 required positional argument: '${names[index]}'`);
    }
    return body(self, ...bound);
  };
  return Object.assign(callable, { parameters });
}

function withKeywords(names: readonly string[], args: readonly Value[], keywords: Keywords): Value[] {
  const bound = [...args];
  for (const [name, value] of keywords) {
    const index = names.indexOf(name);
    if (index < 0) throw fault(`got an unexpected keyword argument '${name}'`);
    if (index < args.length) throw fault(`got multiple values for argument '${name}'`);
    bound[index] = value;
  }
  return bound;
}

/** Refuses any keyword but these. */
export function allowKeywords(keywords: Keywords, ...names: string[]): void {
  withKeywords(names, [], keywords);
}

/** A keyword's value, which may be None, or else its default. */
export function keywordOr(keywords: Keywords, name: string, fallback: Value): Value {
  const value = keywords.get(name);
  return value === undefined ? fallback : value;
}

export function expectText(value: Value): string {
  if (value instanceof MarkedText) return value.text;
  if (typeof value !== 'string') throw fault(`expected str, not ${typeName(value)}`, value);
  return value;
}

export function expectInt(value: Value): number {
  if (!isNumeric(value) || value instanceof Float)
    throw fault(`'${typeName(value)}' object cannot be interpreted as an integer`, value);
  return Number(value);
}

export function expectNumber(value: Value): number {
  if (!isNumeric(value)) throw fault(`must be real number, not ${typeName(value)}`, value);
  return toDouble(value);
}

/** Reads an argument for which None means "not given". */
export function optional<T>(value: Value | undefined, read: (value: Value) => T): T | undefined {
  return value === undefined || value === null ? undefined : read(value);
}

/** A function as a value: a bound method, a macro, a global such as `range`. */
export class PyFunction extends PyObject {
  constructor(
    readonly name: string,
    override readonly call: (args: readonly Value[], keywords: Keywords) => Value,
    readonly typeName = 'builtin_function_or_method',
  ) {
    super();
  }

  repr(): string {
    return `<built-in method ${this.name}>`;
  }
}
