import { UnderstudyError } from '../errors/error.ts';
import { suggest } from '../errors/suggest.ts';
import { isMapping, iterate } from '../values/collections.ts';
import { repr, typeName } from '../values/repr.ts';
import { type Keywords, PyObject, type Value } from '../values/value.ts';

/** Stands in for a value that could not be had. It can be passed around, and throws its error once it is used. */
export class Missing extends PyObject {
  readonly typeName: string = 'AnsibleUndefined';

  /** The error is made only when needed: most undefined values just meet `default` or `is defined`. */
  constructor(readonly error: () => UnderstudyError) {
    super();
  }

  override assertDefined(): void {
    throw this.error();
  }

  repr(): string {
    return `${this.typeName}()`;
  }

  override str(): string {
    throw this.error();
  }

  override truthy(): boolean {
    throw this.error();
  }

  override equals(_other: Value): boolean {
    throw this.error();
  }

  override iterate(): readonly Value[] {
    throw this.error();
  }

  override call(): Value {
    throw this.error();
  }

  override toData(): Value {
    throw this.error();
  }
}

/** The kind of missing value that `default` replaces. Any other is an error that was put off. */
export class Undefined extends Missing {}

/** What `x if false` gives when there is no `else`: undefined, but it prints as nothing, counts as false and does not chain. */
export class Blank extends Undefined {
  override readonly typeName = 'Undefined';

  constructor() {
    super(
      () =>
        new UnderstudyError(
          'undefined',
          'the inline if-expression evaluated to false and no else section was defined.',
        ),
    );
  }

  override assertDefined(): void {}

  override repr(): string {
    return this.typeName;
  }

  override str(): string {
    return '';
  }

  override truthy(): boolean {
    return false;
  }

  override equals(other: Value): boolean {
    return other instanceof Blank;
  }

  override iterate(): readonly Value[] {
    return [];
  }

  override attribute(): never {
    throw this.error();
  }

  override item(): never {
    throw this.error();
  }
}

/** Unlike `assertDefined`, it does not let a `Blank` pass. */
export function expectPresent(value: Value): Value {
  if (value instanceof Missing) throw value.error();
  return value;
}

export function isUndefined(value: Value): value is Undefined {
  if (value instanceof Undefined) return true;
  if (value instanceof Missing) value.assertDefined();
  return false;
}

/**
 * Makes a call as 2.19 does. If it is given a missing value it is not made, and gives that value; and its error is a
 * missing value too, which fails only where it is used.
 */
export function callDeferring(args: readonly Value[], keywords: Keywords, call: () => Value): Value {
  try {
    return (
      [...args, ...keywords.values()].find((each) => each instanceof Missing && !(each instanceof Blank)) ?? call()
    );
  } catch (error) {
    if (error instanceof UnderstudyError && error.code !== 'limit') return postpone(error);
    throw error;
  }
}

export function undefinedValue(message: string): Undefined {
  return new Undefined(() => new UnderstudyError('undefined', message));
}

export function undefinedName(name: string, known: () => Iterable<string>): Undefined {
  return new Undefined(
    () => new UnderstudyError('undefined', `'${name}' is undefined`, { hint: suggest(name, known()) }),
  );
}

export function undefinedMember(owner: Value, key: Value): Undefined {
  return new Undefined(() => {
    const what = owner === null ? 'None' : `${typeName(owner)} object`;
    if (typeof key !== 'string') return new UnderstudyError('undefined', `${what} has no element ${repr(key)}`);
    const hint = isMapping(owner)
      ? suggest(
          key,
          iterate(owner).filter((each) => typeof each === 'string'),
        )
      : undefined;
    return new UnderstudyError('undefined', `'${what}' has no attribute ${repr(key)}`, { hint });
  });
}

/** Puts an error off until its value is used. Each use throws a copy, since callers add to what they catch. */
export function postpone(error: UnderstudyError): Missing {
  const copy = (): UnderstudyError => {
    const fresh = new UnderstudyError(error.code, error.message, error);
    fresh.trail.push(...error.trail);
    return fresh;
  };
  return error.code === 'undefined' ? new Undefined(copy) : new Missing(copy);
}
