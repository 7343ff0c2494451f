import { UnderstudyError } from '../../errors/error.ts';
import { asDict } from '../../values/collections.ts';
import { parseBoolean, parseInteger } from '../../values/convert.ts';
import { fault } from '../../values/fault.ts';
import { toStr } from '../../values/repr.ts';
import { type Dict, Float, isDict, type Keywords, PyObject, sequenceItems, type Value } from '../../values/value.ts';

/** An option that cannot be used. That is a fault in the playbook, which `errors=` does not excuse. */
export class OptionError extends UnderstudyError {
  constructor(message: string) {
    super('template', message);
  }
}

export function wrongType(name: string, wanted: string, value: Value | undefined): OptionError {
  if (value instanceof PyObject) value.assertDefined?.();
  return new OptionError(`Invalid type for the option ${name}: it takes ${wanted}`);
}

/** A lookup's options, read with Ansible's leniency about types. */
export class Options {
  constructor(private readonly given: Keywords) {}

  /** With further options, such as those written inside a term. */
  with(more: Iterable<readonly [string, Value]>): Options {
    return new Options(new Map([...this.given, ...more]));
  }

  value(name: string): Value | undefined {
    return this.given.get(name) ?? undefined;
  }

  text(name: string): string | undefined {
    const value = this.value(name);
    return value === undefined ? undefined : toStr(value);
  }

  flag(name: string, fallback: boolean): boolean {
    const value = this.value(name);
    if (value instanceof PyObject) value.assertDefined?.();
    if (Array.isArray(value) || isDict(value)) throw wrongType(name, 'a boolean', value);
    return value === undefined ? fallback : (parseBoolean(value) ?? false);
  }

  /** Text stands for the items between its commas. */
  list(name: string): string[] {
    const value = this.value(name);
    if (value === undefined) return [];
    return (
      sequenceItems(value)?.map(toStr) ??
      toStr(value)
        .split(',')
        .map((item) => item.trim())
    );
  }

  dict(name: string): Dict {
    const value = this.value(name);
    const dict = value === undefined ? new Map() : asDict(value);
    if (!dict) throw wrongType(name, 'a dictionary', value);
    return dict;
  }

  integer(name: string): number | undefined {
    const value = this.value(name);
    if (typeof value === 'boolean') return Number(value);
    if (value instanceof Float && Number.isInteger(value.value)) return value.value;
    const text = this.text(name);
    const integer = text === undefined ? undefined : parseInteger(text);
    if (text !== undefined && integer === undefined)
      throw new OptionError(`Invalid type for the option ${name}: can't parse '${text}' as an integer`);
    return integer === undefined ? undefined : Number(integer);
  }
}

/** Parts a term such as `some key file=a.csv col=2` into its options and the words that are left. */
export function splitTerm(
  term: string,
  known: readonly string[],
  refusal: (name: string) => string,
): { rest: string; options: [string, string][] } {
  const options: [string, string][] = [];
  const rest = term.replace(/(?:^|\s+)(\w+)=("[^"]*"|'[^']*'|\S*)/g, (_, name: string, value: string) => {
    if (!known.includes(name)) throw fault(refusal(name));
    options.push([name, value.replace(/^(["'])(.*)\1$/s, '$2')]);
    return '';
  });
  return { rest: rest.trim(), options };
}
