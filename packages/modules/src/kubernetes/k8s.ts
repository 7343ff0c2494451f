import { type DataObject, type Dict, defineModule, type ModuleContext, ModuleFailure, toDict } from '@understudy/core';
import { ApiClient, refusedAs } from './api/client.ts';
import { objectKeyOf, Resource } from './api/resource.ts';
import { withoutFields } from './fields.ts';
import { describeChange } from './objects/changes.ts';
import { readDefinitions, typeOf } from './objects/definitions.ts';
import { forEachObject } from './objects/each.ts';
import { withHashedName } from './objects/hash.ts';
import { matchesLabels } from './objects/labels.ts';
import { K8S_PARAMETERS, type K8sParams } from './objects/parameters.ts';
import { isGone, readiness, waitFor } from './objects/waiting.ts';
import { writeObject } from './objects/write.ts';

type Context = ModuleContext<K8sParams>;

const notRetrieved = refusedAs('Failed to retrieve requested object');

export default defineModule({
  name: 'kubernetes.core.k8s',
  summary: 'Creates, changes and deletes Kubernetes objects.',
  notes: ['Check mode is a dry run on the API server.'],
  parameters: K8S_PARAMETERS,
  returns: {
    result: 'The object as the server has it. For several, `result.results` holds the result of each.',
    method: '`create`, `update`, `replace`, `apply` or `delete`.',
    duration: 'The seconds that it waited.',
  },
  supportsCheckMode: true,

  async run(context) {
    const { params } = context;
    const client = await ApiClient.open(context);
    const definitions = deletesAll(params) ? await allOfKind(client, params) : await readDefinitions(context);
    return forEachObject(definitions, params.continue_on_error, async (written) => {
      const resource = await Resource.require(client, ...typeOf(written));
      const typed = new Map(written).set('kind', resource.kind);
      const definition = params.append_hash ? withHashedName(typed) : typed;
      return (params.state === 'absent' ? remove : ensure)(resource, definition, context);
    });
  },
});

function deletesAll({ state, delete_all, name, src, resource_definition, template }: K8sParams): boolean {
  return (
    state === 'absent' && delete_all && [name, src, resource_definition, template].every((given) => given === undefined)
  );
}

async function allOfKind(client: ApiClient, params: K8sParams): Promise<Dict[]> {
  if (!params.kind) throw new ModuleFailure("'kind' option is required to specify the resource type.");
  const resource = await Resource.require(client, params.api_version, params.kind);
  return resource.list(params).catch(notRetrieved);
}

async function ensure(resource: Resource, definition: Dict, context: Context): Promise<DataObject> {
  const { params, diffMode, checkMode } = context;
  const { name, namespace } = objectKeyOf(definition);
  if (!matchesLabels(definition, params.label_selectors)) {
    const msg = `resource 'kind=${resource.kind},name=${name},namespace=${namespace ?? 'None'}' filtered by label_selectors.`;
    return { changed: false, result: {}, msg };
  }
  const existing = name ? await resource.get({ name, namespace }).catch(notRetrieved) : undefined;
  if (!existing && params.state === 'patched') {
    context.controller.warn(
      `resource 'kind=${resource.kind},name=${name}' was not found but will not be created as 'state' parameter has been set to 'patched'`,
    );
    return { changed: false, result: {} };
  }
  const [method, written] = await writeObject(resource, definition, existing !== undefined, params);
  const goal = readiness(resource.kind, params.wait_condition);
  const waited = params.wait && !checkMode ? await waitFor(resource, objectKeyOf(written), params, goal) : undefined;
  const after = waited?.found ?? written;
  const change = existing
    ? describeChange(existing, after, diffMode, params.hidden_fields)
    : { changed: true, result: withoutFields(after, params.hidden_fields) };
  const outcome = { ...change, method, duration: waited?.duration };
  if (waited?.reached === false) throw timedOut(resource, written, outcome);
  return outcome;
}

/** Deletes the named object, or else those that the selectors match; with neither, nothing. */
async function remove(resource: Resource, definition: Dict, { params, checkMode }: Context): Promise<DataObject> {
  const { name, namespace } = objectKeyOf(definition);
  const { label_selectors } = params;
  const isAimed = name !== undefined || label_selectors.length > 0;
  const doomed = isAimed ? await resource.select({ name, namespace, label_selectors }).catch(notRetrieved) : [];
  const answers: Dict[] = [];
  for (const object of doomed) {
    const answer = await resource
      .delete(objectKeyOf(object), params.delete_options ?? {})
      .catch(refusedAs('Failed to delete object'));
    answers.push(withoutFields(answer ?? toDict({}), params.hidden_fields));
  }
  const result = name || doomed.length === 0 ? (answers[0] ?? {}) : answers;
  const outcome = { changed: doomed.length > 0, method: 'delete', result };
  if (!params.wait || checkMode) return outcome;
  const clock = resource.client.startClock();
  for (const object of doomed) {
    const timing = { ...params, wait_timeout: params.wait_timeout - clock.seconds };
    const { reached } = await waitFor(resource, objectKeyOf(object), timing, isGone);
    if (!reached) throw timedOut(resource, object, { ...outcome, duration: clock.elapsed });
  }
  return { ...outcome, duration: clock.elapsed };
}

function timedOut({ kind }: Resource, object: Dict, outcome: DataObject): ModuleFailure {
  return new ModuleFailure(`"${kind}" "${objectKeyOf(object).name}": Timed out waiting on resource`, { ...outcome });
}
