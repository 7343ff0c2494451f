import { expect, test } from 'vitest';
import { planTimes } from '../../src/files/file/times.ts';

test('a touch is a change even in the instant that the file was written', () => {
  const times = { mtime: 5, atime: 5 };
  expect(planTimes(times, { mtime: 'now' }, 5)).toEqual(times);
  expect(planTimes(times, { mtime: 5 }, 5)).toBeUndefined();
});
