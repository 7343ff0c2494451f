import { type Dict, ModuleFailure, toStr } from '@understudy/core';
import { dictAt, dictsAt, dig, textAt } from '../fields.ts';

const REQUIREMENT = /^(!?)\s*([\w./-]+)\s*(?:(==?|!=)\s*([\w.-]*)|\s(in|notin)\s*\((.*)\))?$/;

/** Whether an object's labels satisfy all of these selectors, as the API server would judge. */
export function matchesLabels(object: Dict, selectors: readonly string[]): boolean {
  const labels = dictAt(object, 'metadata', 'labels');
  return selectors
    .flatMap((selector) => selector.split(/,(?![^(]*\))/))
    .every((each) => satisfies(labels, each.trim()));
}

/** The selectors of the pods that a workload or a service stands for. */
export function selectorsOf(object: Dict): string[] {
  const selector = dictAt(object, 'spec', 'selector');
  const isStructured = selector.has('matchLabels') || selector.has('matchExpressions');
  const labels = isStructured ? dictAt(selector, 'matchLabels') : selector;
  const equalities = [...labels].map(([key, value]) => `${toStr(key)}=${toStr(value)}`);
  return [...equalities, ...dictsAt(selector, 'matchExpressions').map(asRequirement)];
}

function asRequirement(expression: Dict): string {
  const [key = '', operator = ''] = [textAt(expression, 'key'), textAt(expression, 'operator')];
  if (operator === 'Exists') return key;
  if (operator === 'DoesNotExist') return `!${key}`;
  const values = [dig(expression, 'values') ?? []].flat().map(toStr);
  return `${key} ${operator.toLowerCase()} (${values.join(',')})`;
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
