import { type DataObject, defineModule, fnmatch, type ModuleContext } from '@understudy/core';
import { isSince } from '../shared/era.ts';
import { distribution, lsb } from '../shared/facts/distribution.ts';
import { packageManager, serviceManager } from '../shared/facts/managers.ts';
import { platform, python, user } from '../shared/facts/platform.ts';
import { type Collector, takeSnapshot } from '../shared/facts/snapshot.ts';
import { dateTime } from './collectors/date-time.ts';
import { hardware } from './collectors/hardware.ts';
import { network } from './collectors/network.ts';
import { apparmor, capabilities, fips, selinux, sshKeys } from './collectors/security.ts';
import * as system from './collectors/system.ts';
import { virtual } from './collectors/virtual.ts';
import { localFacts } from './local.ts';
import { type SubsetName, selectSubsets } from './subsets.ts';

/** The other two subsets do not come from the snapshot. */
const COLLECTORS: Readonly<Record<Exclude<SubsetName, 'env' | 'local'>, Collector>> = {
  platform,
  distribution,
  lsb,
  selinux,
  apparmor,
  chroot: system.chroot,
  fips,
  pkg_mgr: packageManager,
  service_mgr: serviceManager,
  python,
  caps: capabilities,
  cmdline: system.commandLine,
  date_time: dateTime,
  loadavg: system.load,
  ssh_pub_keys: sshKeys,
  user,
  virtual,
  hardware,
  dns: system.dns,
  fibre_channel_wwn: system.fibreChannel,
  network,
  iscsi: system.iscsi,
  nvme: system.nvme,
  systemd: system.systemd,
  facter: system.facter,
  ohai: system.ohai,
};

/** Facts, one of them a subset too, that an earlier era has only if they are asked for by name. */
const SINCE_2_18: readonly string[] = ['flags', 'systemd'];

export default defineModule({
  name: 'ansible.builtin.setup',
  summary: 'Gathers facts about the host, in one round trip.',
  notes: [
    "Interfaces lack what ethtool reports (`features`, `timestamping`), and a disk's `host` is empty.",
    '`ansible_python` describes `python3` on PATH, and is missing where there is none.',
    'On macOS there are only the basic facts: system, distribution, user, environment, time, memory and processors.',
  ],
  parameters: {
    properties: {
      gather_subset: {
        type: 'array',
        items: { type: 'string' },
        default: ['all'],
        description: 'The groups of facts, such as `network` or `min`. `!` before one leaves it out.',
      },
      filter: {
        type: 'array',
        items: { type: 'string' },
        default: [],
        description: 'Only return the facts that match one of these wildcards.',
      },
      fact_path: {
        type: 'string',
        format: 'path',
        default: '/etc/ansible/facts.d',
        description: 'The folder of `*.fact` files, for `ansible_local`.',
      },
      gather_timeout: {
        type: 'integer',
        default: 10,
        description: 'The seconds to wait for a mount or a tool that may hang.',
      },
    },
  },
  returns: { ansible_facts: 'The facts.' },
  supportsCheckMode: true,
  kind: 'facts',
  gathersFacts: true,
  plan: 'dry run',

  async run(context) {
    const { gather_subset, filter } = context.params;
    const isOld = !(await isSince(context.controller, '2.18'));
    const isKnown = (name: string): boolean => !(isOld && SINCE_2_18.includes(name)) || gather_subset.includes(name);
    const subsets = selectSubsets(gather_subset.length > 0 ? gather_subset : ['all']).filter(isKnown);
    const facts = Object.entries(await gather(context, subsets)).filter(([name]) => isKnown(name));
    const named = facts.map(
      ([name, value]) => [/^(facter|ohai)_/.test(name) ? name : `ansible_${name.replaceAll('-', '_')}`, value] as const,
    );
    const wanted = (name: string): boolean =>
      filter.length === 0 ||
      filter.some((pattern) => pattern === '' || fnmatch(name, pattern) || fnmatch(name, `ansible_${pattern}`));
    const all = [...named, ['gather_subset', gather_subset], ['module_setup', true]] as const;
    return { changed: false, ansible_facts: Object.fromEntries(all.filter(([name]) => wanted(name))) };
  },
});

async function gather(
  context: ModuleContext<{ readonly fact_path: string; readonly gather_timeout: number }>,
  subsets: readonly SubsetName[],
): Promise<DataObject> {
  const { host, params } = context;
  const collectors = subsets.flatMap((name) => (name === 'env' || name === 'local' ? [] : [COLLECTORS[name]]));
  const needs = collectors.map((collector) => collector.needs);
  const [snapshot, local, { environment }] = await Promise.all([
    takeSnapshot(host, needs, params.gather_timeout),
    subsets.includes('local') ? localFacts(context, params.fact_path) : undefined,
    host.identity(),
  ]);
  const facts = collectors.flatMap((collector) => Object.entries(collector.read(snapshot)));
  return { ...Object.fromEntries(facts), env: subsets.includes('env') ? environment : undefined, local };
}
