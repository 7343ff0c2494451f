import type { Origin } from '../../errors/origin.ts';
import type { Binding } from '../../template/api.ts';
import { type Bindings, bindingsOf, untrusted } from '../../template/bindings.ts';
import { toStr } from '../../values/repr.ts';
import { type Dict, isDict } from '../../values/value.ts';
import { isReservedFact } from '../../variables/facts.ts';
import type { Variables } from '../../variables/variables.ts';
import type { Call } from './arguments.ts';

/** The variables in a result's `ansible_facts`, and where they are kept. */
export interface Produced {
  readonly layer: 'includeVars' | 'setFacts' | undefined;
  readonly bindings: Bindings;
  /** What goes to the host's facts, and so to the fact cache. */
  readonly facts: Dict | undefined;
}

/** Only set_fact and include_vars make variables of the user's own. What any other module returns came from a host. */
export function producedBy(
  module: string,
  result: Dict,
  { trusted, verbatim, calledAs }: Call,
  origin: Origin | undefined,
): Produced | undefined {
  const values = result.get('ansible_facts');
  if (!isDict(values) || module === 'ansible.builtin.debug') return undefined;
  if (module === 'ansible.builtin.include_vars')
    return { layer: 'includeVars', bindings: bindingsOf(values, origin), facts: undefined };

  const named = [...values].map(([key, value]) => [toStr(key), value] as const);
  if (module !== 'ansible.builtin.set_fact') {
    const bindings = named
      .filter(([name]) => !isReservedFact(name))
      .map(([name, value]) => [name, untrusted(value)] as const);
    // Smart gathering goes by this mark, which gather_facts leaves and setup does not.
    const facts = calledAs.endsWith('gather_facts') ? new Map(values).set('_ansible_facts_gathered', true) : values;
    return { layer: undefined, bindings: new Map(bindings), facts };
  }
  const bindings = named.map(([name, value]): [string, Binding] => [
    name,
    { value, trusted: trusted.has(name), origin, verbatim },
  ]);
  return {
    layer: 'setFacts',
    bindings: new Map(bindings),
    facts: result.get('_ansible_facts_cacheable') ? values : undefined,
  };
}

export function keepVariables(variables: Variables, host: string, { layer, bindings, facts }: Produced): void {
  if (facts) variables.addFacts(host, facts);
  if (layer) for (const [name, binding] of bindings) variables.set(host, layer, name, binding);
}
