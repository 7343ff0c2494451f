import { type Dict, defineModule, ModuleFailure, type ModuleResult, type ParamsOf, toDict } from '@understudy/core';
import { ApiClient, ApiError } from './api/client.ts';
import { ACCESS_PARAMETERS, LABEL_SELECTORS } from './api/parameters.ts';
import { objectKeyOf, Resource } from './api/resource.ts';
import { dig } from './fields.ts';
import { planDrain } from './objects/eviction.ts';
import { poll, WAIT_PARAMETERS } from './objects/waiting.ts';

const parameters = {
  properties: {
    name: { type: 'string', description: 'The node.' },
    state: {
      type: 'string',
      default: 'drain',
      enum: ['cordon', 'drain', 'uncordon'],
      description: 'Keep new pods off the node, also remove its pods, or open it again.',
    },
    pod_selectors: { ...LABEL_SELECTORS, aliases: ['label_selectors'], takesNull: true },
    delete_options: {
      type: 'object',
      description: 'How to remove the pods.',
      properties: {
        force: { type: 'boolean', default: false, description: 'Also remove pods that nothing would recreate.' },
        ignore_daemonsets: { type: 'boolean', default: false, description: "Go on, and leave DaemonSets' pods." },
        delete_emptydir_data: { type: 'boolean', default: false, description: 'Also remove pods with local data.' },
        disable_eviction: { type: 'boolean', default: false, description: 'Delete, whatever disruption budgets say.' },
        terminate_grace_period: { type: 'integer', description: 'The seconds that a pod gets to stop.' },
        wait_timeout: { type: 'integer', description: 'Wait so long for the pods to go; with 0, for ever.' },
        wait_sleep: WAIT_PARAMETERS.wait_sleep,
      },
    },
    ...ACCESS_PARAMETERS,
  },
  required: ['name'],
} as const;

type Params = ParamsOf<typeof parameters>;

export default defineModule({
  name: 'kubernetes.core.k8s_drain',
  summary: 'Cordons, drains or uncordons a node.',
  notes: ['As in Ansible, it is skipped in check mode, and fails when a disruption budget forbids an eviction.'],
  parameters,
  returns: { result: 'What was done, in words.' },

  async run(context) {
    const { name, state } = context.params;
    const client = await ApiClient.open(context);
    const nodes = await Resource.require(client, 'v1', 'Node');
    const node = await nodes.get({ name });
    if (!node) throw new ModuleFailure(`Node ${name} not found.`);

    const closes = state !== 'uncordon';
    const changed = (dig(node, 'spec', 'unschedulable') === true) !== closes;
    const mark = (unschedulable: boolean): Promise<Dict> =>
      nodes.patch({ name }, 'merge', toDict({ spec: { unschedulable } }));
    if (changed) await mark(closes);
    const result = `node ${name} ${changed ? '' : 'already '}marked ${closes ? 'un' : ''}schedulable.`;
    if (state !== 'drain') return { changed, result };

    const pods = await Resource.require(client, 'v1', 'Pod');
    const doomed = await podsToRemove(pods, context.params).catch(async (error: unknown) => {
      if (changed) await mark(false);
      throw error;
    });
    return doomed.length === 0 ? { changed, result } : removePods(pods, doomed, context.params, result);
  },
});

function podsOnNode(pods: Resource, { name, pod_selectors }: Params): Promise<Dict[]> {
  return pods.list({ field_selectors: [`spec.nodeName=${name}`], label_selectors: pod_selectors });
}

async function podsToRemove(pods: Resource, params: Params): Promise<readonly Dict[]> {
  const { doomed, errors, warnings } = planDrain(await podsOnNode(pods, params), params.delete_options ?? {});
  if (errors.length > 0) throw new ModuleFailure(`Pod deletion errors: ${errors.join(' ')}`);
  for (const warning of warnings) pods.client.warn(warning);
  return doomed;
}

async function removePods(
  pods: Resource,
  doomed: readonly Dict[],
  params: Params,
  sofar: string,
): Promise<ModuleResult> {
  const { disable_eviction, terminate_grace_period, wait_timeout, wait_sleep = 5 } = params.delete_options ?? {};
  const options = { gracePeriodSeconds: terminate_grace_period };
  for (const objectKey of doomed.map(objectKeyOf)) {
    await pods[disable_eviction ? 'delete' : 'evict'](objectKey, options).catch((error: unknown) => {
      if (!(error instanceof ApiError)) throw error;
      const msg = `Failed to delete pod ${objectKey.namespace}/${objectKey.name} due to: ${error.reason}`;
      throw new ModuleFailure(msg, {}, error.explanation);
    });
  }
  if (wait_timeout !== undefined) {
    // A pod that comes back under the same name is another pod.
    const ids = new Set(doomed.map((pod) => dig(pod, 'metadata', 'uid')));
    const areGone = (left: Dict[]): boolean => !left.some((pod) => ids.has(dig(pod, 'metadata', 'uid')));
    const timing = { wait_sleep, wait_timeout: wait_timeout || Number.POSITIVE_INFINITY };
    const { reached } = await poll(pods, timing, () => podsOnNode(pods, params), areGone);
    if (!reached) pods.client.warn('timeout reached while pods were still running.');
  }
  return { changed: true, result: `${sofar} ${doomed.length} Pod(s) deleted from node.` };
}
