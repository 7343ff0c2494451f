import { defineModule } from '@understudy/core';
import { isOstreeBooted } from './ostree/booted.ts';

export default defineModule({
  name: 'ansible.posix.rhel_facts',
  summary: 'Makes `package` use `rhel_rpm_ostree` on a host that booted from an ostree.',
  parameters: { properties: {} },
  returns: { ansible_facts: '`pkg_mgr`, on such a host.' },
  supportsCheckMode: true,
  kind: 'facts',

  async run({ host }) {
    return {
      changed: false,
      ansible_facts: (await isOstreeBooted(host)) ? { pkg_mgr: 'ansible.posix.rhel_rpm_ostree' } : {},
    };
  },
});
