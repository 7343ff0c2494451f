import { dictFrom } from '../../values/collections.ts';
import { DateTime } from '../../values/datetime.ts';
import { fault } from '../../values/fault.ts';
import { checkLimit } from '../../values/limits.ts';
import { repr, toStr } from '../../values/repr.ts';
import { expectInt, PyFunction, signed } from '../../values/signature.ts';
import { strftime } from '../../values/strftime.ts';
import { truthy } from '../../values/truth.ts';
import { type Dict, type Keywords, PyObject, Range, type Value } from '../../values/value.ts';
import { contextual, type Plugin, pure } from '../context.ts';
import { lookup, query } from '../lookups/invoke.ts';
import { undefinedValue } from '../undefined.ts';

/** An object whose attributes a template can set from any scope. An imported template is one too. */
export class Namespace extends PyObject {
  constructor(
    readonly members: Dict,
    readonly typeName = 'Namespace',
  ) {
    super();
  }

  repr(): string {
    return `<${this.typeName} ${repr(this.members)}>`;
  }

  override attribute(name: string): Value | undefined {
    return this.members.get(name);
  }
}

function range(first: Value, second?: Value, third: Value = 1): Range {
  const [start, stop] = second === undefined ? [0, expectInt(first)] : [expectInt(first), expectInt(second)];
  const step = expectInt(third);
  if (step === 0) throw fault('range() arg 3 must not be zero');
  const length = Math.max(0, Math.ceil((stop - start) / step));
  checkLimit('items', length, 'The length of a range');
  const items = Array.from({ length }, (_, index) => start + index * step);
  return new Range(items, step === 1 ? [start, stop] : [start, stop, step]);
}

function dict(args: readonly Value[], keywords: Keywords): Dict {
  if (args.length > 1) throw fault(`dict expected at most 1 argument, got ${args.length}`);
  return new Map([...args.flatMap((source) => [...dictFrom(source)]), ...keywords]);
}

function cycler(items: readonly Value[]): Namespace {
  if (items.length === 0) throw fault('at least one item has to be provided');
  const members: Dict = new Map();
  let position = 0;
  const moveTo = (next: number): Value => {
    const left = members.get('current') ?? null;
    position = next % items.length;
    members.set('current', items[position] ?? null);
    return left;
  };
  const reset = (): null => {
    moveTo(0);
    return null;
  };
  reset();
  members.set('next', new PyFunction('next', () => moveTo(position + 1))).set('reset', new PyFunction('reset', reset));
  return new Namespace(members, 'Cycler');
}

function joiner(separator: Value = ', '): PyFunction {
  let calls = 0;
  return new PyFunction('joiner', () => (calls++ === 0 ? '' : separator), 'Joiner');
}

const now = contextual('utc? fmt?', (context, utc, format) => {
  const time = DateTime.at(context.outside.now(), truthy(utc));
  return truthy(format) ? strftime(toStr(format), time.civil) : time;
});

const FUNCTIONS: Readonly<Record<string, Plugin>> = {
  cycler: (_, args) => cycler(args),
  dict: (_, args, keywords) => dict(args, keywords),
  joiner: pure('sep?', joiner),
  namespace: (_, args, keywords) => new Namespace(dict(args, keywords)),
  now,
  range: pure('start stop? step?', range),
  undef: signed('hint?', (_, hint) =>
    undefinedValue(truthy(hint) ? toStr(hint) : 'Mandatory variable has not been overridden'),
  ),
};

/** The functions that every template sees, unless a variable has the same name. */
export const GLOBALS = new Map<string, { readonly call: Plugin; readonly givesSharedValues?: boolean }>([
  ...Object.entries(FUNCTIONS).map(([name, call]) => [name, { call }] as const),
  ...Object.entries({ lookup, query, q: query }).map(
    ([name, call]) => [name, { call, givesSharedValues: true }] as const,
  ),
]);
