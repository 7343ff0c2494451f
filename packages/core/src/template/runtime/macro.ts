import { fault } from '../../values/fault.ts';
import { type Keywords, PyObject, Tuple, type Value } from '../../values/value.ts';
import { undefinedValue } from '../undefined.ts';
import type { Evaluate, Execute, Frame } from './frame.ts';

export interface MacroParts {
  readonly name: string;
  readonly parameters: readonly { readonly name: string; readonly fallback: Evaluate | undefined }[];
  readonly body: Execute;
  /** A macro takes extra arguments, or a `call` block, only if its body mentions them. */
  readonly takes: Readonly<Record<'varargs' | 'kwargs' | 'caller', boolean>>;
}

/** A macro or the body of a `call` block, with the scope in which it was defined. */
export class Macro extends PyObject {
  readonly typeName = 'Macro';

  constructor(
    private readonly parts: MacroParts,
    private readonly home: Frame,
  ) {
    super();
  }

  repr(): string {
    return `<Macro '${this.parts.name}'>`;
  }

  override attribute(name: string): Value | undefined {
    if (name === 'name') return this.parts.name;
    return name === 'arguments' ? new Tuple(this.parts.parameters.map((each) => each.name)) : undefined;
  }

  override call(args: readonly Value[], keywords: Keywords): Value {
    return this.home.run.context.deeper(() => this.bind(args, keywords).capture(this.parts.body));
  }

  private bind(args: readonly Value[], keywords: Keywords): Frame {
    const frame = this.home.child();
    const unused = new Map(keywords);
    const take = (name: string, otherwise: () => Value): Value => {
      const value = unused.get(name);
      unused.delete(name);
      return value === undefined ? otherwise() : value;
    };
    for (const [index, { name, fallback }] of this.parts.parameters.entries()) {
      const missing = (): Value =>
        fallback ? fallback(frame) : undefinedValue(`parameter '${name}' was not provided`);
      frame.set(name, index < args.length ? (args[index] ?? null) : take(name, missing));
    }
    if (this.parts.takes.caller && !frame.locals?.has('caller'))
      frame.set(
        'caller',
        take('caller', () => undefinedValue('No caller defined')),
      );
    this.bindExtras(frame, args.slice(this.parts.parameters.length), unused);
    return frame;
  }

  private bindExtras(frame: Frame, args: Value[], keywords: Map<string, Value>): void {
    const { name, parameters, takes } = this.parts;
    if (takes.kwargs) frame.set('kwargs', keywords);
    else if (keywords.size > 0) throw fault(`macro '${name}' takes no keyword argument '${[...keywords.keys()][0]}'`);
    if (takes.varargs) frame.set('varargs', new Tuple(args));
    else if (args.length > 0) throw fault(`macro '${name}' takes not more than ${parameters.length} argument(s)`);
  }
}
