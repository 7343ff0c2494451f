import type { Dict } from '@understudy/core';
import { objectKeyOf } from '../api/resource.ts';
import { dictsAt, dig, textAt } from '../fields.ts';

export interface Allowances {
  readonly force?: boolean;
  readonly ignore_daemonsets?: boolean;
  readonly delete_emptydir_data?: boolean;
}

export interface DrainPlan {
  readonly doomed: readonly Dict[];
  readonly errors: readonly string[];
  readonly warnings: readonly string[];
}

type Group = 'mirror' | 'ordinary' | 'unmanaged' | 'storage' | 'daemon';

const UNMANAGED = 'Pods not managed by ReplicationController, ReplicaSet, Job, DaemonSet or StatefulSet';

function groupOf(pod: Dict): Group {
  const owners = dictsAt(pod, 'metadata', 'ownerReferences');
  if (dig(pod, 'metadata', 'annotations', 'kubernetes.io/config.mirror') !== undefined) return 'mirror';
  if (['Succeeded', 'Failed'].includes(textAt(pod, 'status', 'phase') ?? '')) return 'ordinary';
  // As in Ansible, and unlike in kubectl, local storage decides before the owner does.
  if (dictsAt(pod, 'spec', 'volumes').some((volume) => dig(volume, 'emptyDir') !== undefined)) return 'storage';
  if (owners.some((owner) => dig(owner, 'kind') === 'DaemonSet')) return 'daemon';
  return owners.length === 0 ? 'unmanaged' : 'ordinary';
}

/** Which of a node's pods a drain removes, and what stands in its way. */
export function planDrain(pods: readonly Dict[], allowed: Allowances): DrainPlan {
  const among = (...groups: Group[]): Dict[] => pods.filter((pod) => groups.includes(groupOf(pod)));
  const [errors, warnings]: [string[], string[]] = [[], []];
  const judge = (found: Dict[], isAllowed: boolean | undefined, warning: string, error: string): void => {
    const names = found.map((pod) => `${objectKeyOf(pod).namespace}/${objectKeyOf(pod).name}`).join(',');
    if (names) (isAllowed ? warnings : errors).push(`${isAllowed ? warning : error}: ${names}.`);
  };
  judge(
    among('unmanaged'),
    allowed.force,
    `Deleting ${UNMANAGED}`,
    `cannot delete ${UNMANAGED} (use option force set to yes)`,
  );
  judge(among('mirror'), true, 'cannot delete mirror Pods using API server', '');
  judge(
    among('storage'),
    allowed.delete_emptydir_data,
    'Deleting Pods with local storage',
    'cannot delete Pods with local storage',
  );
  judge(
    among('daemon'),
    allowed.ignore_daemonsets,
    'Ignoring DaemonSet-managed Pods',
    'cannot delete DaemonSet-managed Pods (use option ignore_daemonset set to yes)',
  );
  return { doomed: among('ordinary', 'unmanaged', 'storage'), errors, warnings };
}
