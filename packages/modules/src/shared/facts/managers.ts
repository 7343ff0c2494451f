import type { ModuleContext } from '@understudy/core';
import { distribution, distributionOf } from './distribution.ts';
import { UNAME, unameOf } from './platform.ts';
import { type Collector, type Snapshot, takeSnapshot } from './snapshot.ts';

/** Where a distribution's family does not decide, the first of these that is there does. */
const PACKAGE_MANAGERS = [
  ['/usr/bin/swupd', 'swupd'],
  ['/usr/bin/xbps-install', 'xbps'],
  ['/usr/bin/emerge', 'portage'],
  ['/sbin/apk', 'apk'],
  ['/opt/homebrew/bin/brew', 'homebrew'],
  ['/usr/local/bin/brew', 'homebrew'],
  ['/opt/local/bin/port', 'macports'],
  ['/bin/opkg', 'opkg'],
  ['/usr/bin/pacman', 'pacman'],
  ['/usr/bin/zypper', 'zypper'],
  ['/usr/bin/apt-get', 'apt'],
  ['/usr/bin/dnf5', 'dnf5'],
  ['/usr/bin/dnf-3', 'dnf'],
  ['/usr/bin/yum', 'dnf'],
] as const;

const DNF = ['/usr/bin/dnf', '/usr/bin/microdnf'];

export const packageManager: Collector = {
  needs: {
    ...distribution.needs,
    paths: [
      ...(distribution.needs.paths ?? []),
      ...PACKAGE_MANAGERS.map(([path]) => path),
      ...DNF,
      '/run/ostree-booted',
    ],
    links: [...(distribution.needs.links ?? []), ...DNF],
  },
  read: (snapshot) => ({ pkg_mgr: packageManagerOf(snapshot) }),
};

function packageManagerOf(snapshot: Snapshot): string {
  const family = distributionOf(snapshot).os_family;
  if (family === 'Debian') return 'apt';
  if (family !== 'RedHat') return PACKAGE_MANAGERS.find(([path]) => snapshot.exists(path))?.[1] ?? 'unknown';
  if (snapshot.exists('/run/ostree-booted')) return 'atomic_container';
  const dnf = DNF.find((path) => snapshot.exists(path));
  if (dnf !== undefined) return snapshot.link(dnf)?.endsWith('dnf5') ? 'dnf5' : 'dnf';
  return snapshot.exists('/usr/bin/yum') ? 'yum' : 'unknown';
}

const INIT_NAMES = new Map([
  ['procd', 'openwrt_init'],
  ['runit-init', 'runit'],
  ['svscan', 'svc'],
  ['openrc-init', 'openrc'],
]);

export const serviceManager: Collector = {
  needs: {
    files: ['/proc/1/comm'],
    paths: ['/run/systemd/system', '/sbin/initctl', '/etc/init', '/sbin/openrc', '/etc/init.d'],
    links: ['/sbin/init'],
    scripts: UNAME,
  },
  read: (snapshot) => ({ service_mgr: serviceManagerOf(snapshot) }),
};

function serviceManagerOf(snapshot: Snapshot): string {
  const first = snapshot.file('/proc/1/comm');
  // Many systems call their first process `init`, and a container's may be a shell.
  if (first !== undefined && first !== 'init' && !first.endsWith('sh')) return INIT_NAMES.get(first) ?? first;
  if (unameOf(snapshot).system === 'Darwin') return 'launchd';
  if (snapshot.exists('/run/systemd/system')) return 'systemd';
  if (snapshot.exists('/sbin/initctl') && snapshot.exists('/etc/init')) return 'upstart';
  if (snapshot.exists('/sbin/openrc')) return 'openrc';
  if (snapshot.link('/sbin/init')?.endsWith('systemd')) return 'systemd';
  return snapshot.exists('/etc/init.d') ? 'sysvinit' : 'service';
}

/** The host's package or service manager: the known fact, or else what one question finds. */
export async function managerOf({ host, controller }: ModuleContext, fact: 'pkg_mgr' | 'service_mgr'): Promise<string> {
  const known = controller.fact(fact);
  if (typeof known === 'string') return known;
  if (fact === 'pkg_mgr') return packageManagerOf(await takeSnapshot(host, [packageManager.needs]));
  return serviceManagerOf(await takeSnapshot(host, [serviceManager.needs]));
}
