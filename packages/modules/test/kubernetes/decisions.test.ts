import { type Host, toDict } from '@understudy/core';
import { expect, test } from 'vitest';
import { resolveAccess } from '../../src/kubernetes/api/access.ts';
import { withoutFields } from '../../src/kubernetes/fields.ts';
import { forceArguments } from '../../src/kubernetes/helm/parameters.ts';
import { matchesLabels } from '../../src/kubernetes/objects/labels.ts';
import { readiness } from '../../src/kubernetes/objects/waiting.ts';

test.each([
  ['app', true],
  ['!app', false],
  ['app==web, tier = back', true],
  ['app!=web', false],
  ['other!=web', true],
  ['app in (db, web),!other', true],
  ['app notin (db,web)', false],
  ['other in (web)', false],
])('the selector %s gives %s', (selector, expected) => {
  expect(matchesLabels(toDict({ metadata: { labels: { app: 'web', tier: 'back' } } }), [selector])).toBe(expected);
});

const counts = { observedGeneration: 2, replicas: 2, availableReplicas: 2, readyReplicas: 2, updatedReplicas: 2 };
const daemons = { observedGeneration: 2, desiredNumberScheduled: 3, updatedNumberScheduled: 3, numberReady: 3 };

test.each([
  ['Deployment', counts, true],
  ['Deployment', { ...counts, observedGeneration: 1 }, false],
  ['Deployment', { ...counts, replicas: 3 }, false],
  ['Deployment', { ...counts, unavailableReplicas: 1 }, false],
  ['StatefulSet', { ...counts, currentRevision: 'a', updateRevision: 'a' }, true],
  ['StatefulSet', { ...counts, currentRevision: 'a', updateRevision: 'b' }, false],
  ['DaemonSet', daemons, true],
  ['DaemonSet', { ...daemons, updatedNumberScheduled: 2 }, false],
  ['Pod', {}, false],
  ['Pod', { containerStatuses: [{ ready: true }, { ready: false }] }, false],
  ['Pod', { containerStatuses: [{ ready: true }] }, true],
  ['Service', {}, true],
])('a %s with the status %j is ready: %s', (kind, status, expected) => {
  expect(readiness(kind)(toDict({ metadata: { generation: 2 }, spec: { replicas: 2 }, status }))).toBe(expected);
});

test('fields are hidden by index, and by keys that have dots', () => {
  const object = toDict({ list: [{ a: 1, b: 2 }, { a: 3 }], notes: { 'x.y/z': 1, kept: 2 } });
  expect(withoutFields(object, ['list[0].a', 'notes[x.y/z]', 'no.such'])).toEqual(
    toDict({ list: [{ b: 2 }, { a: 3 }], notes: { kept: 2 } }),
  );
});

test('in a pod, the service account is the login', async () => {
  const folder = '/var/run/secrets/kubernetes.io/serviceaccount';
  const files = { [`${folder}/token`]: Buffer.from('abc\n'), [`${folder}/ca.crt`]: Buffer.from('authority') };
  const environment = { KUBERNETES_SERVICE_HOST: 'fd00::1', KUBERNETES_SERVICE_PORT: '443' };
  const host = { identity: async () => ({ environment }), readFile: async (path) => files[path] } as unknown as Host;
  expect(await resolveAccess(host, { persist_config: false })).toMatchObject({
    server: 'https://[fd00::1]:443',
    verifies: true,
    tls: { ca: Buffer.from('authority') },
    headers: { Authorization: 'Bearer abc' },
  });
});

test.each([
  ['v3.19.0+g3d8990f\n', ['--force']],
  ['v4.2.0+g3e5ed4b\n', ['--server-side=false', '--force-replace']],
])('helm %j is forced with %j', (version, words) => {
  expect(forceArguments(version)).toEqual(words);
});
