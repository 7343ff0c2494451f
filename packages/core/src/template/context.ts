import { type Callable, signed } from '../values/signature.ts';
import type { Value } from '../values/value.ts';
import type { Eventually, PluginKind, Scope, TemplateEnvironment, TemplateFileOptions } from './api.ts';

export interface FileRequest extends TemplateFileOptions {
  /** Variables that only this file sees. They are already rendered. */
  readonly variables?: ReadonlyMap<string, Value> | undefined;
  /** Whether the text is read back as data, as an inline template's is. */
  readonly readsBack?: boolean;
}

/** The render in progress, as filters, tests and lookups see it. */
export interface Context {
  readonly environment: TemplateEnvironment;
  readonly scope: Scope;
  /** A variable's rendered value. */
  variable(name: string): Value | undefined;
  /** Renders trusted data. */
  render(value: Value): Value;
  renderFile(path: string, request: FileRequest): Value;
  plugin(kind: PluginKind, name: string): Plugin;
  hasPlugin(kind: PluginKind, name: string): boolean;
  /**
   * Does something that must not be repeated, or that must be waited for. A promise suspends the render, which is
   * later run again from its start; the same `key` then gets the same answer. The render will not be reused.
   */
  once<T>(key: string, produce: () => Eventually<T>): T;
  /** Something that is made or loaded once for all renders, such as a library. A promise suspends the render. */
  library<T>(name: string, load: () => Eventually<T>): T;
  /** Says that the result depends on the outside world, and so must not be reused. */
  markVolatile(): void;
  distrust(): void;
  /** Says that this text is to stay text, however much it looks like data; and takes that back. */
  keepText(text: string): string;
  releaseText(text: string): void;
  isKeptText(text: string): boolean;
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
