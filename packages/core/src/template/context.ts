import type { Match } from '../values/regex/match.ts';
import type { Search } from '../values/regex/search.ts';
import { type Callable, signed } from '../values/signature.ts';
import type { Value } from '../values/value.ts';
import type { Eventually, PluginKind, Scope, TemplateEnvironment, TemplateFileOptions } from './api.ts';
import type { Outside } from './outside.ts';

export interface FileRequest extends TemplateFileOptions {
  /** Variables that only this file sees. They are already rendered. */
  readonly variables?: ReadonlyMap<string, Value> | undefined;
  /** Whether the text is read back as data, as an inline template's is. */
  readonly readsBack?: boolean;
  /** The lookup, unlike the module, looks beside the file first for what it includes, and not at all for other files. */
  readonly isLookup?: boolean;
}

/** The part of the environment that is the same whenever it is asked. */
export type FixedEnvironment = Omit<TemplateEnvironment, 'environment' | 'matchHosts' | 'installed'>;

/** The render in progress, as filters, tests and lookups see it. */
export interface Context {
  readonly environment: FixedEnvironment;
  /** All that can change while a render waits is read through this. A render that uses it is not reused. */
  readonly outside: Outside;
  readonly scope: Scope;
  /** Warnings must quote no values. */
  readonly noLog: boolean;
  /** A variable's rendered value. */
  variable(name: string): Value | undefined;
  /** Renders trusted data. */
  render(value: Value): Value;
  /** The value of an expression that a plugin was given as text, with more variables, which are already rendered. */
  evaluate(expression: string, variables: ReadonlyMap<string, Value>): Value;
  renderFile(path: string, request: FileRequest): Value;
  plugin(kind: PluginKind, name: string): Plugin;
  hasPlugin(kind: PluginKind, name: string): boolean;
  /** The matches of a search. A slow one suspends the render. */
  finishSearch(search: Search): Match[];
  /** Something that is made or loaded once for all renders, such as a library. A promise suspends the render. */
  library<T>(name: string, load: () => Eventually<T>): T;
  /** Says that the result depends on more than the bindings that were read, and so must not be reused. */
  markVolatile(): void;
  distrust(): void;
}

/** A filter, test, lookup or global function. The operand of a filter or test is its first argument. */
export type Plugin = Callable<Context>;
export type PluginTable = Readonly<Record<string, Plugin>>;

/** A plugin that needs only its arguments. See `signed` for the signature. */
export function pure(signature: string, body: (...args: Value[]) => Value): Plugin {
  return signed(signature, (_, ...args) => body(...args));
}

export function contextual(signature: string, body: (context: Context, ...args: Value[]) => Value): Plugin {
  return signed(signature, body);
}

/** The same plugin under several names, separated by spaces. */
export function aliased(names: string, plugin: Plugin): PluginTable {
  return Object.fromEntries(names.split(' ').map((name) => [name, plugin]));
}
