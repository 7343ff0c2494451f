import type { DataObject } from '@understudy/core';
import { expect, test } from 'vitest';
import type { Toolset } from '../../src/system/accounts/tools.ts';
import group, { groupCommand } from '../../src/system/group.ts';
import { looksHashed, type Observed } from '../../src/system/user/changes.ts';
import { planAccount } from '../../src/system/user/commands.ts';
import { homeMode } from '../../src/system/user/home.ts';
import user from '../../src/system/user.ts';
import { paramsFor } from '../params.ts';

const NOBODY: Observed = { user: undefined, shadow: undefined, primary: undefined, groups: undefined, memberOf: [] };
const ANN: Observed = {
  ...NOBODY,
  user: { name: 'ann', password: 'x', uid: 1000, gid: 1000, comment: '', home: '/home/ann', shell: '/bin/sh' },
  shadow: { password: '!hash', min: 0, max: 99999, warn: 7, inactive: -1, expires: -1 },
  memberOf: ['adm'],
};

function plan(args: DataObject, observed: Observed, tools: Toolset): ReturnType<typeof planAccount> {
  return planAccount(paramsFor(user, { name: 'ann', ...args }), observed, tools);
}

test.each<[Toolset, DataObject, Observed, string[]]>([
  ['shadow', { uid_min: 5000, password_expire_account_disable: 3 }, NOBODY, ['useradd -m -K UID_MIN=5000 -f 3 ann']],
  ['shadow', { password: 'hash', expires: -5 }, ANN, []],
  ['shadow', { password: 'hash', password_lock: false }, ANN, ['usermod -U ann']],
  ['shadow', { password: 'new', update_password: 'on_create' }, ANN, []],
  [
    'libuser',
    { local: true, expires: 86400 },
    { ...ANN, groups: ['mail'] },
    ['lchage -E 1 ann', 'lgroupmod -M ann mail', 'lgroupmod -m ann adm'],
  ],
  [
    'busybox',
    { uid: 7, system: true, create_home: false },
    { ...NOBODY, groups: ['adm'] },
    ['adduser -D -u 7 -H -S ann', 'adduser ann adm'],
  ],
  ['busybox', {}, { ...ANN, groups: [] }, ['delgroup ann adm']],
])('with %s, a user of %j takes its commands', (tools, args, observed, commands) => {
  expect(plan(args, observed, tools).steps.map(({ argv }) => argv.join(' '))).toEqual(commands);
});

test('a password stays out of the arguments unless chpasswd refuses it, and cannot reach another account', () => {
  expect(plan({ password: 'new', password_lock: true }, ANN, 'shadow').steps).toEqual([
    { argv: ['chpasswd', '-e'], stdin: 'ann:!new\n', otherwise: ['usermod', '-p', '!new', 'ann'] },
  ]);
  expect(() => plan({ password: 'new\nroot:new' }, ANN, 'shadow')).toThrow('line break');
});

test('what BusyBox cannot alter is named', () => {
  expect(plan({ shell: '/bin/ash', home: '/home/ann' }, ANN, 'busybox')).toEqual({ steps: [], unmet: ['shell'] });
});

test.each<[Toolset, DataObject, string]>([
  ['shadow', { system: true, gid_max: 900 }, 'groupadd -r -K GID_MAX=900 crew'],
  ['libuser', { state: 'absent' }, 'lgroupdel crew'],
  ['busybox', { system: true, gid: 9 }, 'addgroup -g 9 -S crew'],
])('with %s, a group of %j takes %s', (tools, args, command) => {
  expect(groupCommand(paramsFor(group, { name: 'crew', ...args }), tools, false).join(' ')).toBe(command);
});

test.each([
  ['!', true],
  ['secret', false],
  ['$6$salt$short', false],
  ['$y$j9T$salt$abc./', true],
])('%s looks hashed: %s', (password, verdict) => {
  expect(looksHashed(password)).toBe(verdict);
});

test.each([
  ['', undefined, 0o755],
  ['UMASK\t077\n#HOME_MODE 0750\n', 0o700, 0o700],
  ['UMASK 022\nHOME_MODE 0750\n', 0o755, 0o750],
  ['HOME_MODE 0700\n', undefined, 0o700],
])('login.defs of %j gives a home its mode', (settings, classic, native) => {
  expect([homeMode(settings, 'classic'), homeMode(settings, 'native')]).toEqual([classic, native]);
});
