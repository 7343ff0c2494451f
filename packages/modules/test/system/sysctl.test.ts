import { expect, test } from 'vitest';
import { editSysctl } from '../../src/system/sysctl.ts';

test.each([
  ['', '1', 'a=1\n'],
  ['a = 1\n', '1', undefined],
  ['# a=0\nb = 2\na=0\na=3', '1', '# a=0\nb=2\na=1\n'],
  ['a=1\n\nb=2\n', undefined, '\nb=2\n'],
  [';a=1\n', undefined, undefined],
])('%j with a=%s becomes %j', (text, value, edited) => {
  expect(editSysctl(text, 'a', value)).toBe(edited);
});
