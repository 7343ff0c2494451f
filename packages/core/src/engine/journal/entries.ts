import { createHash } from 'node:crypto';
import type { Task } from '../../playbook/model.ts';
import { type Bindings, NO_BINDINGS } from '../../template/bindings.ts';
import { type Dict, isDict } from '../../values/value.ts';
import { fromWire, toWire, type Wire } from '../../values/wire.ts';
import type { Effect } from '../effects.ts';
import type { Status } from '../events.ts';
import { type ItemOutcome, type Outcome, registerName } from '../task/outcome.ts';
import type { Produced } from '../task/produced.ts';

/** A task, as it is recognised in a playbook that may have been edited since. */
export interface StepName {
  readonly host: string;
  readonly title: string;
  readonly print: string;
  readonly gathers?: true | undefined;
}

/**
 * What a journal holds. A host's `ended` entries, in order, are its cursor and its changes of state: recording them
 * again brings back its place, variables, facts, groups and handlers. One has no outcome if another host ran it for all.
 */
export type Entry =
  | ({ readonly kind: 'began' } & StepName)
  | ({ readonly kind: 'ended'; readonly outcome?: StoredOutcome | undefined } & StepName)
  | { readonly kind: 'failed'; readonly host: string; readonly isOwnFault: boolean }
  | { readonly kind: 'forgiven'; readonly host: string }
  /** Tasks that an earlier resume allowed to be edited, and which other hosts ran in their old form. */
  | { readonly kind: 'mended'; readonly prints: readonly string[] };

type StoredBindings = [name: string, value: Wire, trusted: boolean, verbatim: string[]][];

export interface StoredOutcome {
  readonly status: Status;
  readonly ignored?: true | undefined;
  readonly result?: Wire | undefined;
  readonly items?: readonly StoredItem[] | undefined;
  readonly effects?: readonly StoredEffect[] | undefined;
}

interface StoredItem {
  readonly notify: readonly string[];
  readonly factsHost?: string | undefined;
  readonly produced?:
    | { readonly layer?: Produced['layer']; readonly bindings: StoredBindings; readonly facts?: Wire | undefined }
    | undefined;
  readonly include?: { readonly result: Wire; readonly loopVariables: StoredBindings } | undefined;
}

type StoredEffect =
  | Extract<Effect, { kind: 'addToGroup' }>
  | (Omit<Extract<Effect, { kind: 'addHost' }>, 'variables'> & { readonly variables: StoredBindings })
  | (Omit<Extract<Effect, { kind: 'setStats' }>, 'data'> & { readonly data: Wire });

const prints = new WeakMap<Task, string>();

/** A digest of what a task does, and of all that it inherits. Its name, its tags and its place in the file do not count. */
export function printOf(task: Task): string {
  let print = prints.get(task);
  if (print === undefined) {
    const { action, args, argsTemplate, loop, inherited, vars } = task;
    const keywords = [...inherited.keywords].filter(([name]) => name !== 'name' && name !== 'tags');
    const parts = [
      action,
      args,
      argsTemplate?.value ?? null,
      loop?.lookup ?? null,
      loop?.value ?? null,
      [...vars.keys()],
    ];
    const text = JSON.stringify(
      toWire([parts, keywords.map(([name, values]) => [name, ...values.map(({ value }) => value)])]),
    );
    print = createHash('sha256').update(text).digest('base64').slice(0, 16);
    prints.set(task, print);
  }
  return print;
}

/** Only what later tasks can see: a result that nothing registers is not kept. */
export function store(task: Task, { status, ignored, result, items, effects = [] }: Outcome): StoredOutcome {
  const isInclude = typeof task.module === 'string';
  const kept = items.filter((item) => isInclude || item.produced || (status === 'changed' && item.notify.length > 0));
  return {
    status,
    ignored: ignored || undefined,
    result: status === 'failed' || registerName(task) !== undefined ? toWire(result) : undefined,
    items: kept.length > 0 ? kept.map((item) => storeItem(item, isInclude)) : undefined,
    effects: effects.length > 0 ? effects.map(storeEffect) : undefined,
  };
}

export function restore({ status, ignored, result, items = [], effects = [] }: StoredOutcome): Outcome {
  const rest = { noLog: false, hasItems: false, isRecalled: true };
  return {
    ...rest,
    status,
    ignored: ignored ?? false,
    result: dictOf(result),
    items: items.map(restoreItem),
    effects: effects.map(restoreEffect),
  };
}

function storeItem(
  { notify, factsHost, produced, result, loopVariables }: ItemOutcome,
  isInclude: boolean,
): StoredItem {
  return {
    notify,
    factsHost,
    produced: produced && {
      layer: produced.layer,
      bindings: produced.layer ? storeBindings(produced.bindings) : [],
      facts: produced.facts && toWire(produced.facts),
    },
    include: isInclude ? { result: toWire(result), loopVariables: storeBindings(loopVariables) } : undefined,
  };
}

function restoreItem({ notify, factsHost, produced, include }: StoredItem): ItemOutcome {
  return {
    notify,
    factsHost,
    produced: produced && {
      layer: produced.layer,
      bindings: restoreBindings(produced.bindings),
      facts: produced.facts ? dictOf(produced.facts) : undefined,
    },
    result: dictOf(include?.result),
    loopVariables: include ? restoreBindings(include.loopVariables) : NO_BINDINGS,
    noLog: false,
    ignored: false,
  };
}

function storeEffect(effect: Effect): StoredEffect {
  if (effect.kind === 'addHost') return { ...effect, variables: storeBindings(effect.variables) };
  return effect.kind === 'setStats' ? { ...effect, data: toWire(effect.data) } : effect;
}

function restoreEffect(effect: StoredEffect): Effect {
  if (effect.kind === 'addHost') return { ...effect, variables: restoreBindings(effect.variables) };
  return effect.kind === 'setStats' ? { ...effect, data: dictOf(effect.data) } : effect;
}

function storeBindings(bindings: Bindings): StoredBindings {
  return [...bindings].map(([name, { value, trusted, verbatim = [] }]) => [
    name,
    toWire(value),
    trusted,
    [...verbatim],
  ]);
}

function restoreBindings(stored: StoredBindings): Bindings {
  return new Map(
    stored.map(([name, value, trusted, verbatim]) => [
      name,
      { value: fromWire(value), trusted, verbatim: new Set(verbatim) },
    ]),
  );
}

function dictOf(wire: Wire | undefined): Dict {
  const value = fromWire(wire ?? null);
  return isDict(value) ? value : new Map();
}
