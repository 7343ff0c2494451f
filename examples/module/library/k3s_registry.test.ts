import { runModule, ScriptedHost, testModule } from 'understudy/testing';
import { expect, test } from 'vitest';
import k3sRegistry from './k3s_registry.ts';

const PATH = '/etc/rancher/k3s/registries.yaml';
const args = { name: 'docker.io', endpoints: ['https://mirror.example'] };

test('creates the file, for root only', async () => {
  const host = new ScriptedHost();
  await testModule(k3sRegistry, { host, args });
  expect(host.read(PATH)).toBe('mirrors:\n  docker.io:\n    endpoint:\n    - https://mirror.example\n');
  expect(host.mode(PATH)).toBe(0o600);
});

test('removes one registry, and neither loses nor shows the passwords', async () => {
  const host = new ScriptedHost({ files: { [PATH]: 'mirrors: {docker.io: {}}\nconfigs: {a: {password: hush}}' } });
  const { first } = await testModule(k3sRegistry, { host, args: { name: 'docker.io', state: 'absent' } });
  expect(first.diff).toEqual({ before: 'docker.io: {}\n', after: '{}\n' });
  expect(host.read(PATH)).toContain('password: hush');
});

test('wants endpoints', async () => {
  const result = await runModule(k3sRegistry, { host: new ScriptedHost(), args: { name: 'docker.io' } });
  expect(result).toMatchObject({ failed: true, msg: expect.stringContaining('missing: endpoints') });
});
