import { expect, test } from 'vitest';
import { hardware } from '../../src/facts/collectors/hardware.ts';
import { network } from '../../src/facts/collectors/network.ts';
import { selectSubsets } from '../../src/facts/subsets.ts';
import { packageManager, serviceManager } from '../../src/shared/facts/managers.ts';
import { platform } from '../../src/shared/facts/platform.ts';
import { parseSnapshot, Snapshot } from '../../src/shared/facts/snapshot.ts';

test.each([
  [['!all', '!min'], []],
  [
    ['!all', '!min', 'network'],
    ['platform', 'distribution', 'network'],
  ],
  [
    ['!min', 'mounts', '!hardware'],
    ['platform', 'hardware'],
  ],
])('%j selects %j', (requested, subsets) => {
  expect(selectSubsets(requested)).toEqual(subsets);
});

test('leaving out one subset does not bring in the others', () => {
  expect(selectSubsets(['!hardware'])).toEqual(selectSubsets(['min']));
});

test("a snapshot keeps an empty file apart from its neighbours, and reads ls's links", () => {
  const snapshot = parseSnapshot(
    '==> /dev/null <==\n\n==> /a <==\n\n==> /b <==\nx\n\n==> links <==\nlrwxrwxrwx 1 root root 4 Jan  1 00:00 /c d -> ../e\n',
  );
  expect([snapshot.exists('/a'), snapshot.file('/a'), snapshot.file('/b')]).toEqual([true, undefined, 'x']);
  expect(snapshot.link('/c d')).toBe('../e');
});

test('a Mac has the basic facts', () => {
  const uname = 'Darwin mini.local 23.5.0 Darwin Kernel Version 23.5.0: root:xnu/RELEASE_ARM64 arm64';
  const snapshot = new Snapshot({ outputs: { uname, mac: '17179869184\n8\n8\nMac14,3' } });
  expect(platform.read(snapshot)).toMatchObject({ system: 'Darwin', hostname: 'mini', architecture: 'arm64' });
  expect(hardware.read(snapshot).memtotal_mb).toBe(16_384);
  expect(serviceManager.read(snapshot)).toEqual({ service_mgr: 'launchd' });
});

test.each([
  [{ links: { '/usr/bin/dnf': 'dnf5' } }, 'dnf5'],
  [{ links: { '/usr/bin/dnf': 'dnf-3' } }, 'dnf'],
  [{ paths: ['/usr/bin/dnf', '/run/ostree-booted'] }, 'atomic_container'],
])('Fedora with %j has %s', (data, manager) => {
  const snapshot = new Snapshot({ files: { '/etc/redhat-release': 'Fedora release 41 (Forty One)' }, ...data });
  expect(packageManager.read(snapshot)).toEqual({ pkg_mgr: manager });
});

test('secondary addresses, aliases and the default route', () => {
  const addresses = String.raw`2: eth0    inet 192.0.2.5/26 brd 192.0.2.63 scope global eth0\       valid_lft forever
2: eth0    inet 192.0.2.6/26 brd 192.0.2.63 scope global secondary eth0\       valid_lft forever
2: eth0    inet 198.51.100.1/32 scope global eth0:1\       valid_lft forever
2: eth0    inet6 fe80::1/64 scope link \       valid_lft forever`;
  const facts = network.read(
    new Snapshot({
      files: { '/sys/class/net/eth0/mtu': '1500', '/sys/class/net/eth0/type': '1' },
      outputs: { addresses, route4: '8.8.8.8 via 192.0.2.1 dev eth0 src 192.0.2.5 uid 0' },
    }),
  );
  expect(facts).toMatchObject({
    interfaces: ['eth0', 'eth0_1'],
    eth0: { ipv4_secondaries: [{ address: '192.0.2.6' }], ipv6: [{ address: 'fe80::1', prefix: '64', scope: 'link' }] },
    eth0_1: { ipv4: { address: '198.51.100.1', netmask: '255.255.255.255' } },
    default_ipv4: { gateway: '192.0.2.1', network: '192.0.2.0', netmask: '255.255.255.192', mtu: 1500, type: 'ether' },
  });
});

test('a partition, its holder and its mount', () => {
  const snapshot = new Snapshot({
    files: {
      '/sys/block/sda/size': '41943040',
      '/sys/block/sda/sda1/start': '2048',
      '/sys/block/sda/sda1/size': '2097152',
      '/sys/block/dm-0/dm/name': 'vg-root',
      '/proc/mounts': '/dev/mapper/vg-root /a\\040b ext4 rw 0 0\nproc /proc proc rw 0 0',
    },
    paths: ['/sys/block/sda/sda1/holders/dm-0'],
    links: { '/dev/disk/by-uuid/1234': '../../dm-0', '/dev/mapper/vg-root': '../dm-0' },
    outputs: { usage: '4096 4096 100 40 10 7 /a b' },
  });
  expect(hardware.read(snapshot)).toMatchObject({
    devices: { sda: { size: '20.00 GB', partitions: { sda1: { size: '1.00 GB', holders: ['vg-root'] } } } },
    mounts: [{ mount: '/a b', uuid: '1234', size_total: 409_600, size_available: 163_840, inode_used: 3 }],
  });
});
