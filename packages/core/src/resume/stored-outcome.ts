import { registerName, type Task } from '../playbook/model.ts';
import type { Effect } from '../task/effects.ts';
import type { Status } from '../task/events.ts';
import type { Outcome } from '../task/outcome.ts';
import type { Bindings } from '../template/bindings.ts';
import { type Dict, isDict } from '../values/value.ts';
import { fromWire, toWire, type Wire } from '../values/wire.ts';

/** An outcome as JSON, with only what later tasks can see. */
export interface StoredOutcome {
  readonly host: string;
  readonly status: Status;
  readonly ignored?: true | undefined;
  readonly result?: Wire | undefined;
  readonly effects?: readonly StoredEffect[] | undefined;
  readonly notify?: readonly string[] | undefined;
  readonly includes?: readonly { readonly args: Wire; readonly loopVariables: StoredBindings }[] | undefined;
}

export type StoredBindings = [name: string, value: Wire, trusted: boolean, marked?: Wire][];

/** An effect, with its dicts and bindings in their stored forms. */
export type StoredEffect = Stored<Effect>;
type Stored<Each> = {
  [Key in keyof Each]: Each[Key] extends Dict ? Wire : Each[Key] extends Bindings ? StoredBindings : Each[Key];
};

export function storeOutcome(task: Task, outcome: Outcome): StoredOutcome {
  const { host, status, ignored, result, effects, notify, includes } = outcome;
  const unlessEmpty = <T>(list: readonly T[]): readonly T[] | undefined => (list.length > 0 ? list : undefined);
  return {
    host,
    status,
    ignored: ignored || undefined,
    result: status === 'failed' || registerName(task) !== undefined ? toWire(result) : undefined,
    effects: unlessEmpty(effects.map(storeEffect)),
    notify: unlessEmpty(notify),
    includes: unlessEmpty(
      includes.map(({ args, loopVariables }) => ({ args: toWire(args), loopVariables: storeBindings(loopVariables) })),
    ),
  };
}

/** It has no presentation, so it takes effect and is not shown again. */
export function restoreOutcome(stored: StoredOutcome): Outcome {
  const { host, status, ignored = false, result, effects = [], notify = [], includes = [] } = stored;
  return {
    host,
    status,
    ignored,
    result: restoreDict(result),
    effects: effects.map(restoreEffect),
    notify,
    includes: includes.map(({ args, loopVariables }) => ({
      args: restoreDict(args),
      loopVariables: restoreBindings(loopVariables),
    })),
  };
}

function storeEffect(effect: Effect): StoredEffect {
  switch (effect.kind) {
    case 'setVariables':
      return { ...effect, bindings: storeBindings(effect.bindings) };
    case 'addFacts':
      return { ...effect, facts: toWire(effect.facts) };
    case 'addHost':
      return { ...effect, variables: storeBindings(effect.variables) };
    case 'setStats':
      return { ...effect, data: toWire(effect.data) };
    case 'addToGroup':
      return effect;
  }
}

function restoreEffect(effect: StoredEffect): Effect {
  switch (effect.kind) {
    case 'setVariables':
      return { ...effect, bindings: restoreBindings(effect.bindings) };
    case 'addFacts':
      return { ...effect, facts: restoreDict(effect.facts) };
    case 'addHost':
      return { ...effect, variables: restoreBindings(effect.variables) };
    case 'setStats':
      return { ...effect, data: restoreDict(effect.data) };
    case 'addToGroup':
      return effect;
  }
}

function storeBindings(bindings: Bindings): StoredBindings {
  return [...bindings].map(([name, { value, trusted, marked }]) =>
    marked === undefined ? [name, toWire(value), trusted] : [name, toWire(value), trusted, toWire(marked)],
  );
}

function restoreBindings(stored: StoredBindings): Bindings {
  return new Map(
    stored.map(([name, value, trusted, marked]) => [
      name,
      { value: fromWire(value), trusted, marked: marked === undefined ? undefined : fromWire(marked) },
    ]),
  );
}

export function restoreDict(wire: Wire | undefined): Dict {
  const value = fromWire(wire ?? null);
  return isDict(value) ? value : new Map();
}
