import { type Dict, ModuleFailure } from '@understudy/core';
import { ApiError, isStatus, refusedAs } from '../api/client.ts';
import { objectKeyOf, type Resource } from '../api/resource.ts';
import { textAt } from '../fields.ts';
import { applyOnClient } from './apply.ts';
import type { K8sParams } from './parameters.ts';

export type Method = 'apply' | 'create' | 'replace' | 'update';

/** Makes an object what its definition says. Gives the way that it took, and the object as the server now has it. */
export async function writeObject(
  resource: Resource,
  definition: Dict,
  exists: boolean,
  params: K8sParams,
): Promise<[Method, Dict]> {
  if (params.apply)
    return ['apply', await apply(resource, definition, params).catch(refusedAs('Failed to apply object'))];
  const created = exists ? undefined : await create(resource, definition);
  if (created) return ['create', created];
  if (params.force) return ['replace', await resource.replace(definition).catch(refusedAs('Failed to replace object'))];
  const types = params.merge_type?.length ? params.merge_type : (['strategic-merge', 'merge'] as const);
  return ['update', await patch(resource, definition, types).catch(refusedAs('Failed to patch object'))];
}

/** Undefined if another writer has just created it, as when several hosts run the same task. */
async function create(resource: Resource, definition: Dict): Promise<Dict | undefined> {
  const { name, namespace } = objectKeyOf(definition);
  if (resource.isNamespaced && !namespace)
    throw new ModuleFailure(
      `Failed to create object: Namespace is required for ${resource.apiVersion}.${resource.kind}`,
    );
  try {
    return await resource.create(definition);
  } catch (error) {
    if (name && isStatus(error, 409)) return undefined;
    return refusedAs('Failed to create object')(error);
  }
}

function apply(resource: Resource, definition: Dict, { server_side_apply: onServer }: K8sParams): Promise<Dict> {
  if (!textAt(definition, 'metadata', 'name')) throw new ModuleFailure('Failed to apply object: it has no name');
  if (!onServer) return applyOnClient(resource, definition);
  const query = { fieldManager: onServer.field_manager, force: String(onServer.force_conflicts) };
  return resource.patch(objectKeyOf(definition), 'apply', definition, query);
}

async function patch(
  resource: Resource,
  definition: Dict,
  [type = 'merge', ...others]: readonly ('merge' | 'strategic-merge')[],
): Promise<Dict> {
  try {
    return await resource.patch(objectKeyOf(definition), type, definition);
  } catch (error) {
    if (error instanceof ApiError && others.length > 0) return patch(resource, definition, others);
    throw error;
  }
}
