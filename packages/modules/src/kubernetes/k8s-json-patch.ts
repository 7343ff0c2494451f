import { defineModule, ModuleFailure } from '@understudy/core';
import { ApiClient, refusedAs } from './api/client.ts';
import { ACCESS_PARAMETERS, HIDDEN_FIELDS, OBJECT_PARAMETERS } from './api/parameters.ts';
import { Resource } from './api/resource.ts';
import { describeChange } from './objects/changes.ts';
import { readiness, WAIT_PARAMETERS, waitFor } from './objects/waiting.ts';

export default defineModule({
  name: 'kubernetes.core.k8s_json_patch',
  summary: 'Changes a Kubernetes object with a JSON Patch.',
  parameters: {
    properties: {
      ...OBJECT_PARAMETERS,
      patch: {
        type: 'array',
        items: { type: 'object' },
        description: 'The operations, which take effect all or none.',
      },
      hidden_fields: HIDDEN_FIELDS,
      ...WAIT_PARAMETERS,
      ...ACCESS_PARAMETERS,
    },
    required: ['kind', 'name', 'patch'],
  },
  returns: { result: 'The object as the server has it.', duration: 'The seconds that it waited.' },
  supportsCheckMode: true,

  async run(context) {
    const { params, checkMode, diffMode } = context;
    const resource = await Resource.require(await ApiClient.open(context), params.api_version, params.kind);
    const before = await resource
      .read(params)
      .catch(refusedAs(`${resource.kind} ${params.name}: Failed to retrieve requested object`));
    const patched = await resource
      .patch(params, 'json', params.patch)
      .catch(refusedAs('Failed to patch existing object'));
    const goal = readiness(resource.kind, params.wait_condition);
    const waited = params.wait && !checkMode ? await waitFor(resource, params, params, goal) : undefined;
    const change = describeChange(before, waited?.found ?? patched, diffMode, params.hidden_fields);
    const outcome = { ...change, duration: waited?.duration };
    if (waited?.reached === false) throw new ModuleFailure('Resource update timed out', outcome);
    return outcome;
  },
});
