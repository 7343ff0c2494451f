import { ModuleFailure } from '@understudy/core';

interface Subset {
  /** It is part of `min`. */
  readonly minimal?: boolean;
  /** Other names that select it. */
  readonly aliases?: string;
  readonly requires?: readonly string[];
}

const SUBSETS = {
  platform: { minimal: true, aliases: 'system kernel kernel_version machine python_version architecture machine_id' },
  distribution: {
    minimal: true,
    aliases: 'distribution_version distribution_release distribution_major_version os_family',
  },
  lsb: { minimal: true },
  selinux: { minimal: true },
  apparmor: { minimal: true },
  chroot: { aliases: 'is_chroot' },
  fips: { minimal: true },
  pkg_mgr: { minimal: true, requires: ['distribution'] },
  service_mgr: { minimal: true, requires: ['platform', 'distribution'] },
  python: { minimal: true },
  caps: { minimal: true, aliases: 'system_capabilities system_capabilities_enforced' },
  cmdline: { minimal: true },
  date_time: { minimal: true },
  env: { minimal: true },
  loadavg: {},
  ssh_pub_keys: {
    minimal: true,
    aliases:
      'ssh_host_pub_keys ssh_host_key_dsa_public ssh_host_key_rsa_public ssh_host_key_ecdsa_public ssh_host_key_ed25519_public',
  },
  user: {
    minimal: true,
    aliases:
      'user_id user_uid user_gid user_gecos user_dir user_shell real_user_id effective_user_id effective_group_ids',
  },
  virtual: { aliases: 'virtualization_type virtualization_role virtualization_tech_guest virtualization_tech_host' },
  hardware: { aliases: 'processor processor_cores processor_count mounts devices', requires: ['platform'] },
  dns: { minimal: true },
  fibre_channel_wwn: {},
  network: {
    aliases: 'interfaces default_ipv4 default_ipv6 all_ipv4_addresses all_ipv6_addresses',
    requires: ['platform', 'distribution'],
  },
  iscsi: {},
  nvme: {},
  systemd: {},
  local: { minimal: true },
  facter: {},
  ohai: {},
} as const satisfies Record<string, Subset>;

export type SubsetName = keyof typeof SUBSETS;

const ENTRIES = Object.entries(SUBSETS) as [SubsetName, Subset][];
const NAMES = new Map(
  ENTRIES.flatMap(([name, { aliases }]) =>
    [name, ...(aliases?.split(' ') ?? [])].map((alias) => [alias, name] as const),
  ),
);

/** The subsets that `gather_subset` selects. `min` is implied, and naming a subset beats excluding it. */
export function selectSubsets(requested: readonly string[]): SubsetName[] {
  const asked = new Set(requested);
  const named = new Set(requested.filter((word) => !/^(!|all$|min$)/.test(word)).map(subsetNamed));
  const selected = ENTRIES.filter(([name, { minimal }]) => {
    const excluded = asked.has(`!${name}`) || asked.has(minimal ? '!min' : '!all');
    return named.has(name) || (!excluded && (minimal || asked.has('all')));
  });
  const needed = new Set(selected.flatMap(([name, { requires = [] }]) => [name, ...requires]));
  return ENTRIES.map(([name]) => name).filter((name) => needed.has(name));
}

function subsetNamed(word: string): SubsetName {
  const name = NAMES.get(word);
  if (name !== undefined) return name;
  const allowed = [...NAMES.keys()].sort().join(', ');
  throw new ModuleFailure(`Bad subset '${word}' given to Ansible. gather_subset options allowed: all, ${allowed}`);
}
