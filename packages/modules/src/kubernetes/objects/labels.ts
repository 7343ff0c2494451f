import { type Dict, ModuleFailure } from '@understudy/core';
import { dictAt, textAt } from '../fields.ts';

const REQUIREMENT = /^(!?)\s*([\w./-]+)\s*(?:(==?|!=)\s*([\w.-]*)|\s(in|notin)\s*\((.*)\))?$/;

/** Whether an object's labels satisfy all of these selectors, as the API server would judge. */
export function matchesLabels(object: Dict, selectors: readonly string[]): boolean {
  const labels = dictAt(object, 'metadata', 'labels');
  return selectors
    .flatMap((selector) => selector.split(/,(?![^(]*\))/))
    .every((each) => satisfies(labels, each.trim()));
}

function satisfies(labels: Dict, requirement: string): boolean {
  const [, not, key, comparison, value, membership, set] = REQUIREMENT.exec(requirement) ?? [];
  if (key === undefined) throw new ModuleFailure(`'${requirement}' is not a label selector`);
  const operator = comparison ?? membership;
  if (operator === undefined) return labels.has(key) !== (not === '!');
  const values = (value ?? set ?? '').split(',').map((each) => each.trim());
  const isAmong = labels.has(key) && values.includes(textAt(labels, key) ?? '');
  return operator === '!=' || operator === 'notin' ? !isAmong : isAmong;
}
