import type { Dict, ParamsOf } from '@understudy/core';
import type { ObjectKey, Resource } from '../api/resource.ts';
import { dictsAt, dig, textAt } from '../fields.ts';

export const WAIT_PARAMETERS = {
  wait: { type: 'boolean', default: false, description: 'Wait until the object is ready, or gone.' },
  wait_sleep: { type: 'integer', default: 5, description: 'The most seconds between two reads.' },
  wait_timeout: { type: 'integer', default: 120, description: 'The seconds after which to give up.' },
  wait_condition: {
    type: 'object',
    description: 'A condition in the status that says it is ready.',
    properties: {
      type: { type: 'string', description: 'Such as `Available`.' },
      status: { type: 'string', default: 'True', enum: ['True', 'False', 'Unknown'], description: 'Its status.' },
      reason: { type: 'string', description: 'Its reason, if that matters.' },
    },
  },
} as const;

type WaitParams = ParamsOf<{ properties: typeof WAIT_PARAMETERS }>;
export type Timing = Pick<WaitParams, 'wait_sleep' | 'wait_timeout'>;
export type Goal = (object: Dict | undefined) => boolean;

export interface Waited<T> {
  readonly reached: boolean;
  readonly found: T;
  /** In whole seconds. */
  readonly duration: number;
}

/** Reads until the goal is reached or the time is up: often at first, then every `wait_sleep` seconds. */
export async function poll<T>(
  { client }: Resource,
  timing: Timing,
  read: () => Promise<T>,
  goal: (found: T) => boolean,
): Promise<Waited<T>> {
  const clock = client.startClock();
  for (let pause = 0.1; ; pause *= 2) {
    const found = await read();
    const [reached, left] = [goal(found), timing.wait_timeout - clock.seconds];
    if (reached || left <= 0) return { reached, found, duration: clock.elapsed };
    await clock.pause(Math.min(pause, Math.max(timing.wait_sleep, 0.1), left));
  }
}

export function waitFor(
  resource: Resource,
  objectKey: ObjectKey,
  timing: Timing,
  goal: Goal,
): Promise<Waited<Dict | undefined>> {
  return poll(resource, timing, () => resource.get(objectKey), goal);
}

export const isGone: Goal = (object) => object === undefined;

/** The task's condition if it has one, or else what ready means for the kind. */
export function readiness(kind: string, condition?: WaitParams['wait_condition']): Goal {
  const isMet = (each: Dict): boolean =>
    textAt(each, 'type') === condition?.type &&
    textAt(each, 'status') === condition?.status &&
    (!condition?.reason || textAt(each, 'reason') === condition.reason);
  if (condition?.type) return (object) => dictsAt(object, 'status', 'conditions').some(isMet);
  return (object) => object !== undefined && (READY.get(kind)?.(object) ?? true);
}

/** The controller has seen this version, and each of these counts in the status is the wanted one. */
function hasRolledOut(object: Dict, wanted: readonly [string, string], ...counts: readonly string[]): boolean {
  const isSeen = dig(object, 'status', 'observedGeneration') === dig(object, 'metadata', 'generation');
  return isSeen && counts.every((count) => (dig(object, 'status', count) ?? 0) === dig(object, ...wanted));
}

const REPLICAS = ['spec', 'replicas'] as const;

const READY = new Map<string, (object: Dict) => boolean>([
  [
    'Deployment',
    (object) =>
      hasRolledOut(object, REPLICAS, 'replicas', 'availableReplicas') && !dig(object, 'status', 'unavailableReplicas'),
  ],
  [
    'DaemonSet',
    (object) =>
      hasRolledOut(object, ['status', 'desiredNumberScheduled'], 'updatedNumberScheduled', 'numberReady') &&
      !dig(object, 'status', 'numberUnavailable'),
  ],
  [
    'StatefulSet',
    (object) =>
      hasRolledOut(object, REPLICAS, 'replicas', 'readyReplicas', 'updatedReplicas') &&
      dig(object, 'status', 'updateRevision') === dig(object, 'status', 'currentRevision'),
  ],
  [
    'Pod',
    (object) => {
      const containers = dictsAt(object, 'status', 'containerStatuses');
      return containers.length > 0 && containers.every((container) => dig(container, 'ready') === true);
    },
  ],
]);
