import { type Dict, defineModule, ModuleFailure, type ParamsOf } from '@understudy/core';
import { ApiClient } from './api/client.ts';
import {
  ACCESS_PARAMETERS,
  FIELD_SELECTORS,
  HIDDEN_FIELDS,
  LABEL_SELECTORS,
  OBJECT_PARAMETERS,
} from './api/parameters.ts';
import { Resource } from './api/resource.ts';
import { withoutFields } from './fields.ts';
import { poll, readiness, WAIT_PARAMETERS } from './objects/waiting.ts';

const parameters = {
  properties: {
    ...OBJECT_PARAMETERS,
    label_selectors: LABEL_SELECTORS,
    field_selectors: FIELD_SELECTORS,
    hidden_fields: HIDDEN_FIELDS,
    ...WAIT_PARAMETERS,
    ...ACCESS_PARAMETERS,
  },
  required: ['kind'],
} as const;

type Params = ParamsOf<typeof parameters>;

export default defineModule({
  name: 'kubernetes.core.k8s_info',
  summary: 'Reads Kubernetes objects.',
  parameters,
  returns: { resources: 'The objects that were found.', api_found: 'Whether the server knows the kind.' },
  supportsCheckMode: true,

  async run(context) {
    const { params } = context;
    const resource = await Resource.find(await ApiClient.open(context), params.api_version, params.kind);
    if (!resource) {
      const msg = `Failed to find API for resource with apiVersion "${params.api_version}" and kind "${params.kind}"`;
      return { changed: false, api_found: false, resources: [], msg };
    }
    const objects = params.wait ? await whenReady(resource, params) : await resource.select(params);
    return {
      changed: false,
      api_found: true,
      resources: objects.map((each) => withoutFields(each, params.hidden_fields)),
    };
  },
});

/** Objects that never appear are no failure; ones that never get ready are. */
async function whenReady(resource: Resource, params: Params): Promise<Dict[]> {
  const isReady = readiness(resource.kind, params.wait_condition);
  const allAreReady = (objects: Dict[]): boolean => objects.length > 0 && objects.every(isReady);
  const { reached, found, duration } = await poll(resource, params, () => resource.select(params), allAreReady);
  if (reached || found.length === 0) return found;
  throw new ModuleFailure(
    `Failed to gather information about ${resource.kind}(s) even after waiting for ${duration} seconds`,
  );
}
