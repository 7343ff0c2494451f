import {
  type DataObject,
  type Dict,
  defineModule,
  type ModuleContext,
  ModuleFailure,
  type ParamsOf,
  toDict,
  type Value,
} from '@understudy/core';
import { ApiClient, refusedAs } from './api/client.ts';
import { ACCESS_PARAMETERS, LABEL_SELECTORS } from './api/parameters.ts';
import { objectKeyOf, Resource } from './api/resource.ts';
import { dig, withField } from './fields.ts';
import { describeChange } from './objects/changes.ts';
import { DEFINITION_PARAMETERS, readDefinitions, typeOf } from './objects/definitions.ts';
import { forEachObject } from './objects/each.ts';
import { readiness, WAIT_PARAMETERS, waitFor } from './objects/waiting.ts';

const parameters = {
  properties: {
    ...DEFINITION_PARAMETERS,
    label_selectors: LABEL_SELECTORS,
    replicas: { type: 'integer', description: 'How many there should be; for a Job, how many run at once.' },
    current_replicas: { type: 'integer', description: 'Scale only from this many.' },
    resource_version: { type: 'string', description: 'Scale only this version of the object.' },
    continue_on_error: { type: 'boolean', default: false, description: 'Go on to the next object after a failure.' },
    wait: { ...WAIT_PARAMETERS.wait, default: true },
    wait_timeout: { ...WAIT_PARAMETERS.wait_timeout, default: 20 },
    wait_sleep: WAIT_PARAMETERS.wait_sleep,
    ...ACCESS_PARAMETERS,
  },
  required: ['replicas'],
  mutuallyExclusive: [['resource_definition', 'src']],
} as const;

type Context = ModuleContext<ParamsOf<typeof parameters>>;

export default defineModule({
  name: 'kubernetes.core.k8s_scale',
  summary: 'Sets the size of a Deployment, ReplicaSet, StatefulSet, ReplicationController or Job.',
  parameters,
  returns: { result: 'The object as the server has it.', duration: 'The seconds that it waited.' },
  supportsCheckMode: true,

  async run(context) {
    const { label_selectors, continue_on_error } = context.params;
    const [definition, ...others] = await readDefinitions(context);
    if (!definition || others.length > 0) throw new ModuleFailure('k8s_scale takes the definition of one object');
    const resource = await Resource.require(await ApiClient.open(context), ...typeOf(definition));
    const objectKey = objectKeyOf(definition);
    const finding = objectKey.name
      ? resource.read(objectKey).then((one) => [one])
      : resource.list({ ...objectKey, label_selectors });
    const objects = await finding.catch(refusedAs('Failed to retrieve requested object'));
    if (objects.length === 0) return { changed: false, result: {} };
    return forEachObject(objects, continue_on_error, (object) => scale(resource, object, context));
  },
});

async function scale(resource: Resource, object: Dict, { params, checkMode, diffMode }: Context): Promise<DataObject> {
  const isJob = resource.kind === 'Job';
  const field = ['spec', isJob ? 'parallelism' : 'replicas'];
  const [objectKey, count] = [objectKeyOf(object), dig(object, ...field)];
  if (count === undefined) throw new ModuleFailure('Failed to retrieve the available count for object');
  const version = dig(object, 'metadata', 'resourceVersion');
  const mismatch = unmetPrecondition(params, count, version);
  if (mismatch) {
    resource.client.warn(
      `${mismatch} for object kind=${resource.kind} name=${objectKey.name} namespace=${objectKey.namespace}.`,
    );
    return { changed: false, result: {} };
  }
  if (count === params.replicas) return describeChange(object, object, diffMode);
  if (checkMode) return describeChange(object, withField(object, field, params.replicas), diffMode);

  // With the version in the patch, the server refuses it if the task's preconditions may no longer hold.
  const isGuarded = params.current_replicas !== undefined || params.resource_version !== undefined;
  const patch = withField(toDict(isGuarded ? { metadata: { resourceVersion: version } } : {}), field, params.replicas);
  await resource
    .patch(isJob ? objectKey : { ...objectKey, subresource: 'scale' }, 'merge', patch)
    .catch(refusedAs('Scale request failed'));
  const waited =
    params.wait && !isJob ? await waitFor(resource, objectKey, params, readiness(resource.kind)) : undefined;
  if (waited?.reached === false) throw new ModuleFailure('Resource scaling timed out');
  return {
    ...describeChange(object, waited?.found ?? (await resource.read(objectKey)), diffMode),
    duration: waited?.duration,
  };
}

function unmetPrecondition(params: Context['params'], count: Value, version: Value | undefined): string | undefined {
  const { current_replicas = count, resource_version = version } = params;
  if (resource_version !== version)
    return `expected resource version ${resource_version} does not match with actual ${version}`;
  return current_replicas === count
    ? undefined
    : `current replicas ${current_replicas} does not match with actual ${count}`;
}
