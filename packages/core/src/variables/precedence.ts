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

const LEVELS = new Map<string, number>(PRECEDENCE.map((name, level) => [name, level]));

export type NamedLayers = { readonly [Name in LayerName]?: Layer | undefined };

/** A stack that can say which level of precedence each of its layers is. */
export class NamedStack extends Stack {
  constructor(
    layers: readonly Layer[],
    readonly labels: readonly LayerName[],
    behaviour: HashBehaviour,
  ) {
    super(layers, behaviour);
  }
}

/** Puts layers in order. Each name is taken from the first part that has it. */
export function stackOf(behaviour: HashBehaviour, ...parts: readonly NamedLayers[]): Stack {
  // This runs for each task on each host. Going through what a part has is far cheaper than asking it for each level.
  const byLevel = new Array<Layer | undefined>(PRECEDENCE.length);
  for (const part of parts) {
    for (const name in part) {
      const level = LEVELS.get(name);
      if (level !== undefined) byLevel[level] ??= part[name as LayerName];
    }
  }
  const layers = byLevel.filter((layer) => layer !== undefined);
  const labels = PRECEDENCE.filter((_, level) => byLevel[level]);
  return new NamedStack(layers, labels, behaviour);
}
