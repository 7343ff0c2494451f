// No lab host has the yum of RHEL 7, so these check only what it is asked, and what is made of rpm's answers.
import { expect, test } from 'vitest';
import { baseCommand } from '../../src/packages/dnf/command.ts';
import { Plan } from '../../src/packages/dnf/plan.ts';
import dnf from '../../src/packages/dnf.ts';
import { paramsFor } from '../params.ts';

const STRICT = '--setopt=skip_missing_names_on_install=0';

test('yum is told to fail for a missing name, unless the task skips those', () => {
  expect(baseCommand('yum', paramsFor(dnf, { name: 'a' }))).toContain(STRICT);
  expect(baseCommand('yum', paramsFor(dnf, { name: 'a', skip_broken: true }))).not.toContain(STRICT);
});

test('a version that yum passed over is a failure', async () => {
  const installed = new Set(['demo-2.0']);
  const rpm = { named: async (spec) => (installed.has(spec) ? [{ name: 'demo' }] : []), providing: async () => [] };
  const plan = new Plan({ params: paramsFor(dnf, { allow_downgrade: true }) }, rpm, { backend: 'yum' });
  await plan.install('demo-1.0', 0);
  await expect(plan.refuseDowngrades()).rejects.toThrow('yum did not install demo-1.0');
  installed.add('demo-1.0');
  await expect(plan.refuseDowngrades()).resolves.toBeUndefined();
});
