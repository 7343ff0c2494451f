import { defineModule, ModuleFailure, type ParamsOf } from '@understudy/core';
import { ApiClient, ApiError } from './api/client.ts';
import { ACCESS_PARAMETERS, LABEL_SELECTORS, OBJECT_PARAMETERS } from './api/parameters.ts';
import { type ObjectKey, objectKeyOf, Resource } from './api/resource.ts';
import { dictsAt, textAt } from './fields.ts';
import { selectorsOf } from './objects/labels.ts';

const parameters = {
  properties: {
    ...OBJECT_PARAMETERS,
    kind: { type: 'string', default: 'Pod', description: 'A pod, or a kind that selects pods: the first is read.' },
    label_selectors: { ...LABEL_SELECTORS, description: 'In place of `name`: read the first pod that matches.' },
    container: { type: 'string', description: 'The container, if the pod has several.' },
    all_containers: { type: 'boolean', description: "Read every container's log, one after another." },
    since_seconds: { type: 'string', description: 'Only what is newer than this.' },
    tail_lines: { type: 'integer', description: 'Only so many lines from the end.' },
    previous: { type: 'boolean', default: false, description: "The log of the container's last life." },
    ...ACCESS_PARAMETERS,
  },
  mutuallyExclusive: [['container', 'all_containers']],
} as const;

type Params = ParamsOf<typeof parameters>;

export default defineModule({
  name: 'kubernetes.core.k8s_log',
  summary: "Reads a pod's log.",
  parameters,
  returns: { log: 'The text.', log_lines: 'Its lines.' },
  supportsCheckMode: true,

  async run(context) {
    const { params } = context;
    const client = await ApiClient.open(context);
    const pod = await choosePod(client, params);
    const log = await readLog(Resource.pods(client), pod, params).catch((error) => {
      if (!(error instanceof ApiError)) throw error;
      if (error.status === 404) throw new ModuleFailure(`Pod ${pod.namespace}/${pod.name} not found.`);
      throw new ModuleFailure(`Unable to retrieve log from Pod due to: ${error.explanation}`);
    });
    return { changed: false, log, log_lines: log.split('\n') };
  },
});

async function choosePod(client: ApiClient, params: Params): Promise<ObjectKey> {
  const { name, namespace, label_selectors } = params;
  if (name && label_selectors.length > 0)
    throw new ModuleFailure('Only one of name or label_selectors can be provided');
  const resource = await Resource.require(client, params.api_version, params.kind);
  if (label_selectors.length > 0) return firstPod(client, namespace, label_selectors);
  if (!name) throw new ModuleFailure('name must be provided for resources that do not support namespaced base url');
  if (resource.kind === 'Pod') return { name, namespace };
  const selectors = selectorsOf(await resource.read({ name, namespace }));
  if (selectors.length > 0) return firstPod(client, namespace, selectors);
  throw new ModuleFailure(`${resource.kind} ${namespace}/${name} has no log, and selects no pods`);
}

async function firstPod(
  client: ApiClient,
  namespace: string | undefined,
  selectors: readonly string[],
): Promise<ObjectKey> {
  const [pod] = await Resource.pods(client).list({ namespace, label_selectors: selectors });
  if (pod) return objectKeyOf(pod);
  throw new ModuleFailure(`No pods in namespace ${namespace ?? 'None'} matched selector ${selectors.join(',')}`);
}

async function readLog(pods: Resource, pod: ObjectKey, params: Params): Promise<string> {
  const containers = params.all_containers
    ? dictsAt(await pods.read(pod), 'status', 'containerStatuses').map((each) => textAt(each, 'name'))
    : [params.container];
  const path = pods.objectPath({ ...pod, subresource: 'log' });
  const limits = {
    previous: params.previous ? 'true' : undefined,
    sinceSeconds: params.since_seconds,
    tailLines: params.tail_lines ? String(params.tail_lines) : undefined,
  };
  const logs = await Promise.all(containers.map((container) => pods.client.readText(path, { container, ...limits })));
  return logs.join('');
}
