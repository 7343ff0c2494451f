import { defineModule, type Host, ModuleFailure } from '@understudy/core';
import { linesOf, READ_ONLY, readText, runTool, tryTool, when, wordsOf } from '../shared/commands.ts';
import { assignments } from '../shared/facts/snapshot.ts';
import { selinuxIsOn } from '../shared/files/selinux.ts';

export default defineModule({
  name: 'ansible.posix.seboolean',
  summary: 'Switches an SELinux boolean.',
  notes: [
    'Without `semanage`, the stored value is known only once it has been set, so the first persistent run reports a change.',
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
    const { state, persistent } = params;
    const [enabled, config] = await Promise.all([selinuxIsOn(host), readText(host, '/etc/selinux/config')]);
    const policy = assignments(config).SELINUXTYPE ?? 'targeted';
    const name = await presentName(host, policy, params.name);
    const [running, stored] = await Promise.all([
      readText(host, `/sys/fs/selinux/booleans/${name}`),
      persistent ? storedValue(host, policy, name) : undefined,
    ]);
    if (!enabled && !params.ignore_selinux_state) throw new ModuleFailure('SELinux is disabled on this host.');
    if (enabled && running === undefined)
      throw new ModuleFailure(
        persistent
          ? `SELinux boolean ${name} is not defined in persistent policy`
          : `Failed to determine current state for boolean ${name}`,
      );
    const changed = persistent ? stored !== state : enabled && running?.startsWith('1') !== state;
    if (changed && !checkMode) {
      const argv = ['setsebool', ...when(persistent, '-P'), ...when(!enabled, '-N'), name, state ? 'on' : 'off'];
      const { rc, stderr } = await runTool(host, argv);
      if (rc !== 0)
        throw new ModuleFailure(`Failed to set boolean ${name} to ${state ? 'True' : 'False'}: ${stderr.trim()}`);
    }
    return { changed, name: params.name, persistent, state };
  },
});

/** A policy keeps a table of the booleans that it has renamed. */
async function presentName(host: Host, policy: string, name: string): Promise<string> {
  const renamed = linesOf((await readText(host, `/etc/selinux/${policy}/booleans.subs_dist`)) ?? '').map(wordsOf);
  return renamed.find(([old]) => old === name)?.[1] ?? name;
}

async function storedValue(host: Host, policy: string, name: string): Promise<boolean | undefined> {
  const listed = await tryTool(host, ['semanage', 'boolean', '-l', '-n'], READ_ONLY);
  if (listed?.rc === 0) return storedIn(listed.stdout, name);
  const store = `/var/lib/selinux/${policy}/active/booleans.local`;
  return storedIn((await readText(host, store)) ?? '', name);
}

/** Reads semanage's `name (running , stored)`, or the policy store's `name=1`. */
export function storedIn(listing: string, name: string): boolean | undefined {
  const line = linesOf(listing).find((each) => each.split(/[\s=]/)[0] === name);
  const value = /(?:=|\(\w+\s*,\s*)(on|off|1|0)\b/.exec(line ?? '')?.[1];
  return value === undefined ? undefined : value === 'on' || value === '1';
}
