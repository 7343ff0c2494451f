import type { Bindings } from '../template/bindings.ts';
import type { Dict } from '../values/value.ts';

/** What a task asks of the run. It is data: the engine applies it after the verdict, and only if the task succeeded. */
export type Effect = VariablesEffect | InventoryEffect | StatsEffect;

/** `host` is set when they are for a delegate, and not for the hosts that the task ran for. */
export type VariablesEffect =
  | {
      readonly kind: 'setVariables';
      readonly layer: 'includeVars' | 'setFacts';
      readonly bindings: Bindings;
      readonly host?: string | undefined;
    }
  | { readonly kind: 'addFacts'; readonly facts: Dict; readonly host?: string | undefined };

export type InventoryEffect =
  | {
      readonly kind: 'addHost';
      readonly host: string;
      readonly groups: readonly string[];
      readonly variables: Bindings;
    }
  | { readonly kind: 'addToGroup'; readonly host: string; readonly group: string; readonly parents: readonly string[] };

export interface StatsEffect {
  readonly kind: 'setStats';
  /** A host, or `_run`. */
  readonly owner: string;
  readonly data: Dict;
  readonly aggregate: boolean;
}

export function isVariablesEffect(effect: Effect): effect is VariablesEffect {
  return effect.kind === 'setVariables' || effect.kind === 'addFacts';
}

export function isInventoryEffect(effect: Effect): effect is InventoryEffect {
  return effect.kind === 'addHost' || effect.kind === 'addToGroup';
}
