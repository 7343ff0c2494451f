import { defineModule, type Host, ModuleFailure } from '@understudy/core';
import { linesOf, READ_ONLY, readText, runTool, tryTool, when } from '../shared/commands.ts';
import { assignments } from '../shared/facts/snapshot.ts';
import { selinuxIsOn } from '../shared/files/selinux.ts';

export default defineModule({
  name: 'ansible.posix.seboolean',
  summary: 'Switches an SELinux boolean.',
  notes: [
    'Without `semanage`, the stored value is known only once it has been set, so the first persistent run reports a change.',
    'No case is recorded from Ansible, since a lab host has no SELinux. It is tested as data, against the manuals of `setsebool` and `semanage`.',
  ],
  parameters: {
    properties: {
      name: { type: 'string', description: 'The boolean.' },
      state: { type: 'boolean', description: 'Its value.' },
      persistent: { type: 'boolean', default: false, description: 'Keep the value over a reboot.' },
      ignore_selinux_state: {
        type: 'boolean',
        default: false,
        description: 'Go on where SELinux seems to be off, as in a chroot.',
      },
    },
    required: ['name', 'state'],
  },
  supportsCheckMode: true,

  async run({ params, host, checkMode }) {
    const { name, state, persistent } = params;
    const [enabled, running, stored] = await Promise.all([
      selinuxIsOn(host),
      readText(host, `/sys/fs/selinux/booleans/${name}`),
      persistent ? storedValue(host, name) : state,
    ]);
    if (!enabled && !params.ignore_selinux_state) throw new ModuleFailure('SELinux is disabled on this host.');
    if (enabled && running === undefined) throw new ModuleFailure(`SELinux boolean ${name} does not exist.`);
    const changed = stored !== state || (enabled && running?.startsWith('1') !== state);
    if (changed && !checkMode) {
      const argv = ['setsebool', ...when(persistent, '-P'), ...when(!enabled, '-N'), name, state ? 'on' : 'off'];
      const { rc, stderr } = await runTool(host, argv);
      if (rc !== 0)
        throw new ModuleFailure(`Failed to set boolean ${name} to ${state ? 'True' : 'False'}: ${stderr.trim()}`);
    }
    return { changed, name, persistent, state };
  },
});

async function storedValue(host: Host, name: string): Promise<boolean | undefined> {
  const [listed, config] = await Promise.all([
    tryTool(host, ['semanage', 'boolean', '-l', '-n'], READ_ONLY),
    readText(host, '/etc/selinux/config'),
  ]);
  if (listed?.rc === 0) return storedIn(listed.stdout, name);
  const store = `/var/lib/selinux/${assignments(config).SELINUXTYPE}/active/booleans.local`;
  return storedIn((await readText(host, store)) ?? '', name);
}

/** Reads semanage's `name (running , stored)`, or the policy store's `name=1`. */
export function storedIn(listing: string, name: string): boolean | undefined {
  const line = linesOf(listing).find((each) => each.split(/[\s=]/)[0] === name);
  const value = /(?:=|\(\w+\s*,\s*)(on|off|1|0)\b/.exec(line ?? '')?.[1];
  return value === undefined ? undefined : value === 'on' || value === '1';
}
