import type { DataObject } from '@understudy/core';
import { describe, expect, test } from 'vitest';
import { Snapshot } from '../../src/shared/facts/snapshot.ts';
import alternatives, { planAlternatives, readLinkGroup } from '../../src/system/alternatives.ts';
import { type Scope, settingOf } from '../../src/system/firewalld/settings.ts';
import firewalld from '../../src/system/firewalld.ts';
import { storedName, withName } from '../../src/system/hostname.ts';
import modprobe, { bootEdits, isLoaded } from '../../src/system/modprobe.ts';
import { parseMounts } from '../../src/system/mount-facts.ts';
import { storedIn } from '../../src/system/seboolean.ts';
import selinux, { type Observed, planSelinux } from '../../src/system/selinux.ts';
import { relativePosition } from '../../src/system/ufw/decisions.ts';
import { paramsFor } from '../params.ts';

describe('modprobe', () => {
  const files: Record<string, string> = {
    '/proc/modules': 'br_netfilter 32768 0 - Live 0x0\n',
    '/proc/sys/kernel/osrelease': '6.1.0\n',
    '/lib/modules/6.1.0/modules.builtin': 'kernel/fs/ext4/ext4.ko\n',
    '/etc/modules-load.d/site.conf': 'dummy # for tests\nloop\n',
    '/etc/modprobe.d/site.conf': 'options dummy numdummies=2\n',
  };
  const snapshot = new Snapshot({ files });

  test.each([
    ['br-netfilter', true],
    ['ext4', true],
    ['br', false],
  ])('%s is loaded: %s', (name, loaded) => {
    expect(isLoaded(snapshot, paramsFor(modprobe, { name }))).toBe(loaded);
  });

  test.each<[DataObject, Record<string, string>]>([
    [{ name: 'dummy', params: 'numdummies=2', persistent: 'present' }, {}],
    [{ name: 'ip_vs', persistent: 'present' }, { '/etc/modules-load.d/ip_vs.conf': 'ip_vs\n' }],
    [
      { name: 'dummy', params: 'numdummies=4', persistent: 'present' },
      {
        '/etc/modprobe.d/site.conf': '#options dummy numdummies=2\n',
        '/etc/modprobe.d/dummy.conf': 'options dummy numdummies=4\n',
      },
    ],
    [{ name: 'loop', persistent: 'absent' }, { '/etc/modules-load.d/site.conf': 'dummy # for tests\n#loop\n' }],
  ])('%j writes %j', (args, written) => {
    const edits = bootEdits(snapshot, paramsFor(modprobe, args));
    expect(Object.fromEntries(edits.map(({ path, edit }) => [path, edit(files[path] ?? '')]))).toEqual(written);
  });
});

describe('selinux', () => {
  const enforcing: Observed = {
    config: 'SELINUX=enforcing\nSELINUXTYPE=targeted\n',
    mode: 'enforcing',
    policy: 'targeted',
    kernels: undefined,
  };

  test.each<[DataObject, Partial<Observed>, object]>([
    [{ state: 'enforcing', policy: 'targeted' }, {}, { commands: [], messages: [], warning: undefined }],
    [
      { state: 'permissive', policy: 'targeted' },
      {},
      { commands: [['setenforce', '0']], config: 'SELINUX=permissive\nSELINUXTYPE=targeted\n', warning: undefined },
    ],
    [
      { state: 'disabled' },
      { kernels: 'index=0\nargs="ro quiet"\n' },
      {
        commands: [
          ['setenforce', '0'],
          ['grubby', '--update-kernel=ALL', '--args', 'selinux=0'],
        ],
        warning: expect.stringContaining('next reboot'),
      },
    ],
    [
      { state: 'enforcing', policy: 'targeted' },
      { mode: 'disabled' },
      { commands: [], warning: "Reboot is required to set SELinux state to 'enforcing'" },
    ],
  ])('%j on %j', (args, observed, plan) => {
    expect(planSelinux(paramsFor(selinux, args), { ...enforcing, ...observed })).toMatchObject(plan);
  });
});

test.each<[DataObject, Scope, string]>([
  [{ port: '80/tcp', state: 'enabled', timeout: 9 }, 'runtime', '--add-port=80/tcp --timeout=9'],
  [{ port: '80/tcp', state: 'enabled', timeout: 9 }, 'permanent', '--add-port=80/tcp'],
  [{ service: 'ssh', zone: 'home', state: 'disabled' }, 'offline', '--zone=home --remove-service-from-zone=ssh'],
  [{ source: '10.0.0.0/8', zone: 'trusted', state: 'enabled' }, 'runtime', '--zone=trusted --change-source=10.0.0.0/8'],
  [{ masquerade: false, state: 'enabled' }, 'runtime', '--remove-masquerade'],
  [
    { port_forward: [{ port: 1, proto: 'tcp', toport: 2 }], state: 'enabled' },
    'runtime',
    '--add-forward-port=port=1:proto=tcp:toport=2',
  ],
  [{ zone: 'own', target: 'DROP', state: 'absent' }, 'permanent', '--zone=own --set-target=default'],
  [{ zone: 'own', state: 'present' }, 'permanent', '--new-zone=own'],
])('firewalld turns %j, %s, into %s', (args, scope, options) => {
  expect(settingOf(paramsFor(firewalld, args)).change(scope).join(' ')).toBe(options);
});

test.each<[DataObject, string[]]>([
  [{ family: 'jdk-17' }, []],
  [{ family: 'jdk-11' }, ['--set java jdk-11']],
  [{ path: '/jdk11/java', state: 'present', priority: 11 }, []],
  [{ path: '/jdk17/java', state: 'auto' }, ['--auto java']],
])("alternatives reads Red Hat's listing for %j", (args, commands) => {
  const group = readLinkGroup(`java - status is manual.
 link currently points to /jdk17/java
/jdk11/java - family jdk-11 priority 11
 follower keytool: (null)
/jdk17/java - family jdk-17 priority 17
 follower keytool: /jdk17/keytool
`);
  const actions = planAlternatives(paramsFor(alternatives, { name: 'java', ...args }), group, true);
  expect(actions.map((action) => action.args.join(' '))).toEqual(commands);
});

test.each([
  [{ path: '' }, '# note\nold\n', 'old', 'new\n'],
  [{ path: '', variable: 'HOSTNAME' }, 'NETWORKING=yes', '', 'NETWORKING=yes\nHOSTNAME=new\n'],
  [{ path: '', variable: 'hostname', quote: '"' }, '# note\nhostname="old"\n', 'old', '# note\nhostname="new"\n'],
])('hostname reads and writes %j', (place, text, name, renamed) => {
  expect([storedName(place, text), withName(place, text, 'new')]).toEqual([name, renamed]);
});

test.each([
  ['first-ipv4', 0, 1],
  ['last-ipv4', 0, 2],
  ['first-ipv6', 0, 3],
  ['last-ipv6', 1, undefined],
] as const)('ufw counts from %s', (anchor, insert, position) => {
  const listing = '[ 1] 22/tcp ALLOW IN Anywhere\n[ 2] 80 ALLOW IN Anywhere\n[ 3] 22/tcp (v6) ALLOW IN Anywhere (v6)\n';
  expect(relativePosition(insert, anchor, listing)).toBe(position);
});

test.each([
  ['ftpd_anon_write (on   ,  off)  Allow it\n', false],
  ['ftpd_anon_write_more (off  ,  off)  Other\nftpd_anon_write (off  ,   on)  Allow it\n', true],
  ['# note\nftpd_anon_write=1\n', true],
  ['other=1\n', undefined],
])('seboolean reads %j as %s', (listing, value) => {
  expect(storedIn(listing, 'ftpd_anon_write')).toBe(value);
});

test('mount_facts reads a table and the output of mount', () => {
  const mount = { device: '/dev/sda1', mount: '/a b', fstype: 'ext4', options: 'rw' };
  expect(parseMounts('/etc/fstab', '# note\n/dev/sda1 /a\\040b ext4 rw 0 2\n')).toMatchObject([
    { ...mount, passno: 2 },
  ]);
  expect(parseMounts('mount', '/dev/sda1 on /a b type ext4 (rw)\n')).toMatchObject([mount]);
});
