import { expect, test } from 'vitest';
import { pinnedVersion } from '../../src/config/era.ts';

test.each([
  ['ansible==10.7.0', '2.17'],
  ['ansible==2.9.16', '2.9.16'],
  ['ansible ~= 11.0\n', '2.18'],
  ['ansible==9.1.0\nansible-core==2.16.3 # for the fix', '2.16.3'],
  ['ansible-core~=2.19.1', '2.19'],
  ['ansible-lint==24.2.0', undefined],
  ['# ansible==10.7.0', undefined],
  ['ansible>=8', '2.18'],
  ['ansible', undefined],
  ['ansible>=9.5,<9.8', '2.16'],
  ['ansible-core>=2.16,<2.18', '2.17'],
  ['ansible-core >=2.19, !=2.19.0, <2.21 # GPLv3', '2.19'],
  ['ansible-core[extra]==2.15.* ; python_version < "3.10"', '2.15'],
  ['ansible-core>=2.16.1,<2.16.5', '2.16.4'],
  ['ansible-core==2.22.1', '2.22.1'],
  ['ansible-core>=2.22.2,<2.23', '2.22.2'],
  ['ansible>=2.9,<2.10', '2.9'],
])('%j pins %s', (requirements, version) => {
  expect(pinnedVersion(requirements)).toBe(version);
});
