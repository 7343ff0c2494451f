import { expect, test } from 'vitest';
import { newestRoleVersion, satisfies } from '../src/galaxy/versions.ts';

test.each([
  ['1.10.0', '>=1.9,<2', true],
  ['2.0.0', '<2', false],
  ['2.0.0-rc.1', '<2.0.0', true],
  ['2.0.0-rc.10', '>2.0.0-rc.9', true],
  ['1.4.0+build', '!=1.4', false],
])('%s is in %s: %s', (version, range, expected) => {
  expect(satisfies(version, range)).toBe(expected);
});

test("a role's newest version is found among any tags that can be ordered", () => {
  expect(newestRoleVersion(['v1.10', 'v1.9.2.1'])).toBe('v1.10');
  expect(() => newestRoleVersion(['1.0', 'v2.0'])).toThrow('Unable to compare role versions');
});
