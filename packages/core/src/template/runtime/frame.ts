import { PyFunction } from '../../values/signature.ts';
import type { Value } from '../../values/value.ts';
import type { Context } from '../context.ts';
import type { Syntax } from '../syntax/tokenizer.ts';
import { undefinedName } from '../undefined.ts';
import { GLOBALS } from './globals.ts';
import type { Join } from './results.ts';
import { ownCopy } from './values.ts';

export type Evaluate = (frame: Frame) => Value;
/** Runs statements, adding what they print to `out`. */
export type Execute = (frame: Frame, out: Value[]) => Jump;
export type Jump = 'break' | 'continue' | undefined;

/** A compiled template. */
export interface Template {
  readonly body: Execute;
  readonly blocks: ReadonlyMap<string, Execute>;
  readonly syntax: Syntax;
  readonly outerNames: readonly string[];
  readonly needsOwnValues: boolean;
  /** Set when the source is exactly `{{ name }}`. */
  readonly soleName: string | undefined;
  readonly trailingNewlines: number;
}

/** What a running template needs beyond what its plugins do. */
export interface Runtime extends Context {
  /** A template that another includes, imports or extends; undefined when no folder has it. */
  findTemplate(name: string, folders: readonly string[], syntax: Syntax): Template | undefined;
  /** Runs `work` one level deeper in the count that bounds recursion. */
  deeper<T>(work: () => T): T;
}

/** One run of a template, with all that it includes. */
export interface Run {
  readonly context: Runtime;
  readonly template: Template;
  readonly join: Join;
  /** Where included templates are looked for. */
  readonly folders: () => readonly string[];
  /** Each variable is fetched once, so a change made to its value lasts to the end of the run. */
  readonly variables: Map<string, Value>;
}

/** The blocks of a template and of those it extends, the most derived first. */
export interface Lineage {
  readonly blocks: Map<string, Execute[]>;
  parent?: Template | undefined;
  /** How many pieces had been printed when `extends` was met. */
  readonly printedBefore?: number;
}

/** One scope of a template's own names. */
export class Frame {
  locals: Map<string, Value> | undefined;
  /** Set on the top frame of a template that has blocks or extends another. */
  lineage: Lineage | undefined;

  /** A template imported without context does not see the playbook's variables. */
  constructor(
    readonly run: Run,
    readonly parent?: Frame,
    private readonly seesVariables: boolean = parent?.seesVariables ?? true,
  ) {}

  child(): Frame {
    return new Frame(this.run, this);
  }

  set(name: string, value: Value): void {
    this.locals ??= new Map();
    this.locals.set(name, value);
  }

  get(name: string): Value {
    for (let frame: Frame | undefined = this; frame; frame = frame.parent) {
      const local = frame.locals?.get(name);
      if (local !== undefined) return local;
    }
    const value = this.seesVariables ? this.variable(name) : undefined;
    return value === undefined ? this.global(name) : value;
  }

  variable(name: string): Value | undefined {
    const { variables, context } = this.run;
    const known = variables.get(name);
    if (known !== undefined) return known;
    const value = context.variable(name);
    if (value !== undefined) variables.set(name, this.own(value));
    return variables.get(name);
  }

  /** A value from outside, made safe for this template to change. */
  own(value: Value): Value {
    return this.run.template.needsOwnValues ? ownCopy(value) : value;
  }

  /** The nearest frame that has a lineage. */
  get top(): Frame {
    return this.lineage || !this.parent ? this : this.parent.top;
  }

  /** What `execute` prints in this frame, as one value. */
  capture(execute: Execute): Value {
    const out: Value[] = [];
    execute(this, out);
    return this.run.join(out);
  }

  private global(name: string): Value {
    const { context } = this.run;
    const global = GLOBALS.get(name);
    if (!global) return undefinedName(name, () => context.scope.names());
    return new PyFunction(name, (args, keywords) => {
      const result = global.call(context, args, keywords);
      return global.givesSharedValues ? this.own(result) : result;
    });
  }
}
