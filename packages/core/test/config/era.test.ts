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
  ['ansible>=8', undefined],
])('%j pins %s', (requirements, version) => {
  expect(pinnedVersion(requirements)).toBe(version);
});
