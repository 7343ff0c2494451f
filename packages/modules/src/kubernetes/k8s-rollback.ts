import { type DataObject, type Dict, defineModule, ModuleFailure, toDict } from '@understudy/core';
import { ApiClient } from './api/client.ts';
import { ACCESS_PARAMETERS, FIELD_SELECTORS, LABEL_SELECTORS, OBJECT_PARAMETERS } from './api/parameters.ts';
import { objectKeyOf, Resource } from './api/resource.ts';
import { dictAt, textAt, withoutFields } from './fields.ts';
import { selectorsOf } from './objects/labels.ts';

const REVISION = 'deployment.kubernetes.io/revision';
const GENERATION = 'deprecated.daemonset.template.generation';

/** How a kind of workload keeps its past. */
interface History {
  /** The kind of the objects that each hold one revision, and the annotation with its number. */
  readonly kind: string;
  readonly annotation: string;
  /** Where the workload has the number of its own. */
  readonly current: readonly string[];
  readonly patchType: 'json' | 'strategic-merge';
  patchTo(past: Dict): Dict | Dict[];
}

const HISTORIES: Readonly<Record<string, History>> = {
  Deployment: {
    kind: 'ReplicaSet',
    annotation: REVISION,
    current: ['metadata', 'annotations', REVISION],
    patchType: 'json',
    patchTo(past) {
      const template = withoutFields(dictAt(past, 'spec', 'template'), ['metadata.labels.pod-template-hash']);
      const annotations = { [REVISION]: textAt(past, 'metadata', 'annotations', REVISION) };
      return [
        toDict({ op: 'replace', path: '/spec/template', value: template }),
        toDict({ op: 'replace', path: '/metadata/annotations', value: annotations }),
      ];
    },
  },
  DaemonSet: {
    kind: 'ControllerRevision',
    annotation: GENERATION,
    current: ['metadata', 'generation'],
    patchType: 'strategic-merge',
    patchTo: (past) => dictAt(past, 'data'),
  },
};

export default defineModule({
  name: 'kubernetes.core.k8s_rollback',
  summary: 'Takes Deployments and DaemonSets back by one revision.',
  notes: ["As in Ansible, a Deployment loses all its annotations but its revision's number."],
  parameters: {
    properties: {
      ...OBJECT_PARAMETERS,
      label_selectors: LABEL_SELECTORS,
      field_selectors: FIELD_SELECTORS,
      ...ACCESS_PARAMETERS,
    },
    required: ['kind'],
  },
  returns: { rollback_info: 'For each workload, the patch as `body` and the object as `resources`.' },
  supportsCheckMode: true,

  async run(context) {
    const { params } = context;
    const resource = await Resource.require(await ApiClient.open(context), params.api_version, params.kind);
    const results: DataObject[] = [];
    for (const workload of await resource.select(params)) results.push(await rollBack(resource, workload));
    return { changed: results.some(({ changed }) => changed), rollback_info: results };
  },
});

async function rollBack(resource: Resource, workload: Dict): Promise<DataObject> {
  const history = HISTORIES[resource.kind];
  if (!history) throw new ModuleFailure(`Cannot perform rollback on resource of kind ${resource.kind}`);
  const key = objectKeyOf(workload);
  const past = await previousRevision(resource.client, workload, history);
  if (!past) {
    resource.client.warn(`No rollout history found for resource ${resource.kind}/${key.name}`);
    return { changed: false };
  }
  const body = history.patchTo(past);
  const resources = resource.client.isDryRun ? workload : await resource.patch(key, history.patchType, body);
  return { changed: true, method: 'patch', body, resources };
}

async function previousRevision(client: ApiClient, workload: Dict, history: History): Promise<Dict | undefined> {
  const revisions = await Resource.require(client, 'apps/v1', history.kind);
  const { namespace } = objectKeyOf(workload);
  const all = await revisions.list({ namespace, label_selectors: selectorsOf(workload) });
  const wanted = String(Number(textAt(workload, ...history.current)) - 1);
  return all.find((each) => textAt(each, 'metadata', 'annotations', history.annotation) === wanted);
}
