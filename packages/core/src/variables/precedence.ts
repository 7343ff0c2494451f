import { type HashBehaviour, type Layer, Stack } from './layers.ts';

/** Where variables come from, the weakest first. */
export const PRECEDENCE = [
  'roleDefaults',
  /** Groups and hosts, in the inventory and in group_vars and host_vars. */
  'inventory',
  'facts',
  /** With vars_prompt. */
  'playVars',
  'varsFiles',
  'roleVars',
  /** Of blocks, imports and the task. */
  'taskVars',
  'includeVars',
  /** With registered results. */
  'setFacts',
  'roleParams',
  'includeParams',
  'extraVars',
  'runMagic',
  'playMagic',
  'taskMagic',
] as const;

export type LayerName = (typeof PRECEDENCE)[number];

export type NamedLayers = { readonly [Name in LayerName]?: Layer | undefined };

/** Puts layers in order. Each name is taken from the first part that has it. */
export function stackOf(behaviour: HashBehaviour, ...parts: readonly NamedLayers[]): Stack {
  const layers: Layer[] = [];
  for (const name of PRECEDENCE) {
    const layer = parts.find((part) => part[name])?.[name];
    if (layer) layers.push(layer);
  }
  return new Stack(layers, behaviour);
}
