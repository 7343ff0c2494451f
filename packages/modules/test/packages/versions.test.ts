import { expect, test } from 'vitest';
import { compareDebian, compareRpm } from '../../src/packages/versions.ts';

test.each([
  ['1.0', '1.0-0', 0],
  ['1.10', '1.9', 1],
  ['1.0~rc1', '1.0', -1],
  ['1:0.1', '9.9', 1],
  ['1.0-1', '1.0-1+deb12u1', -1],
  ['1.0a', '1.0+', -1],
  ['1.001', '1.1', 0],
  ['5:24.0.7-1~debian.12', '5:24.0.7-1', -1],
])('dpkg orders %s against %s as %i', (a, b, order) => {
  expect(compareDebian(a, b)).toBe(order);
});

test.each([
  ['1.10-1', '1.9-2', 1],
  ['1.0-3.el9', '1.0', 0],
  ['1.0~rc1', '1.0', -1],
  ['1.0^git1', '1.0', 1],
  ['1.0^git1', '1.0.1', -1],
  ['1.a', '1.1', -1],
  ['2:1', '1:9', 1],
])('rpm orders %s against %s as %i', (a, b, order) => {
  expect(compareRpm(a, b)).toBe(order);
});
