import { type Dict, equals, isDict, toJson, type Value } from '@understudy/core';
import { tryJson } from '../../shared/json.ts';
import { despiteConflicts } from '../api/client.ts';
import { objectKeyOf, type Resource } from '../api/resource.ts';
import { dictAt, dig, textAt, withField } from '../fields.ts';
import { mergePatch } from './changes.ts';

const LAST_APPLIED = ['metadata', 'annotations', 'kubectl.kubernetes.io/last-applied-configuration'];
const VERSION = ['metadata', 'resourceVersion'];

/** The lists of the built-in kinds whose members are told apart by a field, as the API reference gives them. */
const MERGE_KEYS: ReadonlyMap<Value, readonly string[]> = new Map([
  ...['containers', 'initContainers', 'ephemeralContainers', 'env', 'volumes', 'imagePullSecrets'].map(
    (list): [string, string[]] => [list, ['name']],
  ),
  ['volumeMounts', ['mountPath']],
  ['volumeDevices', ['devicePath']],
  ['hostAliases', ['ip']],
  ['ports', ['containerPort', 'port']],
]);

/** JSON with one spelling for each value. */
export function canonicalJson(value: Value): string {
  return toJson(value, { sortKeys: true, separators: [',', ':'] });
}

/** Applies as kubectl does on the client: what the last definition had and this one lacks is removed. */
export function applyOnClient(resource: Resource, definition: Dict): Promise<Dict> {
  const wanted = withField(definition, LAST_APPLIED, canonicalJson(definition));
  const isBuiltIn = !resource.apiVersion.includes('.') || resource.apiVersion.includes('.k8s.io/');
  const attempt = async (): Promise<Dict> => {
    const actual = await resource.get(objectKeyOf(definition));
    if (!actual) return resource.create(wanted);
    const last = dictAt(tryJson(textAt(actual, ...LAST_APPLIED) ?? '{}'));
    const patch = mergePatch(actual, mergeThreeWays(last, wanted, actual, isBuiltIn));
    if (patch.size === 0) return actual;
    // The patch holds whole lists, so it is only good for the version that it was made from.
    return resource.patch(
      objectKeyOf(definition),
      'merge',
      withField(patch, VERSION, dig(wanted, ...VERSION) ?? dig(actual, ...VERSION) ?? null),
    );
  };
  return despiteConflicts(attempt);
}

/** The object as it should be: with all that is wanted, and with what others have added. */
export function mergeThreeWays(last: Dict, wanted: Dict, actual: Dict, mergesLists: boolean): Dict {
  const merged = new Map([...actual].filter(([key]) => wanted.has(key) || !last.has(key)));
  for (const [key, value] of wanted) {
    const [applied, present] = [last.get(key), actual.get(key)];
    const field = mergesLists ? mergeKey(key, value) : undefined;
    if (isDict(value) && isDict(present)) merged.set(key, mergeThreeWays(dictAt(applied), value, present, mergesLists));
    else if (field) merged.set(key, mergeLists(field, members(applied), members(value), members(present)));
    else merged.set(key, value);
  }
  return merged;
}

function members(list: Value | undefined): Dict[] {
  return Array.isArray(list) ? list.filter(isDict) : [];
}

function mergeKey(name: Value, list: Value): string | undefined {
  if (!Array.isArray(list)) return undefined;
  return MERGE_KEYS.get(name)?.find((field) => list.every((member) => dig(member, field) !== undefined));
}

function mergeLists(field: string, last: Dict[], wanted: Dict[], actual: Dict[]): Dict[] {
  // One port may be listed once for each protocol.
  const identity = (member: Dict): Value => [dig(member, field) ?? null, dig(member, 'protocol') ?? 'TCP'];
  const twin = (list: Dict[], member: Dict): Dict | undefined =>
    list.find((each) => equals(identity(each), identity(member)));
  return [
    ...wanted.map((member) => mergeThreeWays(dictAt(twin(last, member)), member, dictAt(twin(actual, member)), true)),
    ...actual.filter((member) => !twin(wanted, member) && !twin(last, member)),
  ];
}
