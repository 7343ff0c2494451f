import {
  type Dict,
  defineModule,
  equals,
  isDict,
  ModuleFailure,
  type ParamsOf,
  toDict,
  toStr,
  type Value,
} from '@understudy/core';
import { ApiClient, despiteConflicts } from './api/client.ts';
import { ACCESS_PARAMETERS } from './api/parameters.ts';
import { Resource } from './api/resource.ts';
import { dictsAt, dig, textAt } from './fields.ts';

const parameters = {
  properties: {
    name: { type: 'string', description: 'The node.' },
    state: {
      type: 'string',
      default: 'present',
      enum: ['present', 'absent'],
      description: 'Add the taints, or remove them.',
    },
    taints: {
      type: 'array',
      items: { type: 'object' },
      description: 'Each has a `key`, an `effect` and perhaps a `value`.',
    },
    replace: { type: 'boolean', default: false, description: 'Remove all other taints.' },
    ...ACCESS_PARAMETERS,
  },
  required: ['name', 'taints'],
} as const;

export default defineModule({
  name: 'kubernetes.core.k8s_taint',
  summary: "Adds and removes a node's taints.",
  parameters,
  returns: { result: 'The node, with its fields in snake case. Empty after a removal and in check mode.' },
  supportsCheckMode: true,

  async run(context) {
    const { params, checkMode, diffMode } = context;
    const nodes = await Resource.require(await ApiClient.open(context), 'v1', 'Node');
    return despiteConflicts(async () => {
      const node = await nodes.get({ name: params.name });
      if (!node) throw new ModuleFailure(`Node '${params.name}' has not been found.`);
      const before = dictsAt(node, 'spec', 'taints');
      const taints = wantedTaints(before, params);
      const shown = (object: Dict): Value => (params.state === 'present' ? inSnakeCase(object) : new Map());
      if (!taints) return { changed: false, result: shown(node) };
      const patch = toDict({
        metadata: { resourceVersion: dig(node, 'metadata', 'resourceVersion') },
        spec: { taints },
      });
      const result = checkMode ? {} : shown(await nodes.patch({ name: params.name }, 'merge', patch));
      return { changed: true, result, diff: diffMode ? { before: { taints: before }, after: { taints } } : undefined };
    });
  },
});

/** The node's new taints, or undefined if it needs no change. */
function wantedTaints(
  present: readonly Dict[],
  { state, taints, replace }: ParamsOf<typeof parameters>,
): Dict[] | undefined {
  const names = (taint: Dict, other: Dict): boolean =>
    dig(taint, 'key') === dig(other, 'key') && [undefined, dig(other, 'effect')].includes(dig(taint, 'effect'));
  const others = present.filter((each) => !taints.some((taint) => names(taint, each)));
  if (state === 'absent') return others.length < present.length ? others : undefined;
  const isSet = (taint: Dict): boolean =>
    present.some((each) => names(taint, each) && equals(textAt(taint, 'value') ?? '', textAt(each, 'value') ?? ''));
  if (taints.every(isSet) && !(replace && others.length > 0)) return undefined;
  return replace ? taints : [...others, ...taints];
}

const FREE_KEYS: readonly Value[] = ['labels', 'annotations', 'capacity', 'allocatable', 'fieldsV1'];

/** Field names as Python's client spells them, which is how this module of Ansible's returns a node. */
function inSnakeCase(value: Value): Value {
  if (Array.isArray(value)) return value.map(inSnakeCase);
  if (!isDict(value)) return value;
  const spell = (key: Value): string =>
    toStr(key)
      .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_')
      .toLowerCase();
  return new Map(
    [...value].map(([key, member]) => [spell(key), FREE_KEYS.includes(key) ? member : inSnakeCase(member)]),
  );
}
