import { expect, test } from 'vitest';
import { parseLocalTime } from '../../src/files/file/times.ts';
import { flagChange } from '../../src/shared/files/flags.ts';
import { mergeContext } from '../../src/shared/files/selinux.ts';

test.each([
  ['200102030405.06', '%Y%m%d%H%M.%S', '2001-02-03 04:05:06'],
  ['3 Feb 99', '%d %b %y', '1999-02-03 00:00:00'],
  ['2001-13-01', '%Y-%m-%d', undefined],
])('%s in the format %s is %s', (text, format, time) => {
  expect(parseLocalTime(text, format)).toBe(time);
});

test.each([
  ['ie', 'ie', undefined],
  ['e', '+i', '+i'],
  ['e', '-i', '-i'],
  ['e', 'ie', '=ie'],
])('flags %s, wanted as %s, take chattr %s', (current, wanted, change) => {
  expect(flagChange(current, wanted)).toBe(change);
});

test.each([
  [{ setype: 'bin_t' }, 'u:r:bin_t:s0:c1,c2'],
  [{ seuser: '_default', selevel: 's1' }, 'system_u:r:t:s1'],
])('a context with %j is %s', (params, context) => {
  expect(mergeContext('u:r:t:s0:c1,c2', params, 'system_u:object_r:etc_t:s0')).toBe(context);
});
