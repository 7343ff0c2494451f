import type { Module } from '../module/define.ts';
import type { Data, PlainData } from '../values/data.ts';

/**
 * A filter or a test. It gets plain JavaScript values: its operand, its arguments and, if the template gave any
 * by keyword, one more object that holds those.
 */
export type TemplateFunction<Result = Data> = (...args: never[]) => Result | Promise<Result>;

export interface LookupContext {
  readonly terms: readonly PlainData[];
  readonly options: Readonly<Record<string, PlainData>>;
  /** A rendered variable of the task's host. */
  variable(name: string): Promise<PlainData | undefined>;
}

/** Gives a list, usually of one item for each term. */
export type Lookup = (context: LookupContext) => readonly Data[] | Promise<readonly Data[]>;

/** What an npm package, or a program that embeds Understudy, adds. `Event` is what reporters are given. */
export interface PluginsOf<Event> {
  readonly modules?: readonly Module[];
  readonly filters?: Readonly<Record<string, TemplateFunction>>;
  readonly tests?: Readonly<Record<string, TemplateFunction<boolean>>>;
  readonly lookups?: Readonly<Record<string, Lookup>>;
  readonly reporters?: readonly ((event: Event) => void)[];
}

/** The default export of a file in filter_plugins/. */
export function defineFilters<const Table extends Record<string, TemplateFunction>>(filters: Table): Table {
  return filters;
}

/** The default export of a file in test_plugins/. */
export function defineTests<const Table extends Record<string, TemplateFunction<boolean>>>(tests: Table): Table {
  return tests;
}

/** The default export of a file in lookup_plugins/, which gives the lookup its name. */
export function defineLookup(lookup: Lookup): Lookup {
  return lookup;
}
