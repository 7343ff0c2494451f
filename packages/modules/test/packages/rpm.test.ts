import { expect, test } from 'vitest';
import { Rpm } from '../../src/packages/dnf/rpm.ts';

const complaint = 'error: cannot open Packages database';
const host = { run: async () => ({ rc: 1, stdout: '', stderr: `${complaint}\n` }), which: async () => '/usr/bin/rpm' };

test('a database that cannot be read is a failure, not a host without packages', async () => {
  await expect(new Rpm(host, '/').all()).rejects.toThrow(complaint);
});

test('a new install root has no packages', async () => {
  expect(await new Rpm(host, '/srv/new').all()).toEqual([]);
});
