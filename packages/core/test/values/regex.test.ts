import { expect, test } from 'vitest';
import { compilePattern } from '../../src/values/regex/pattern.ts';

// What patterns match is recorded from Ansible, in fixtures/recorded/tables/regex.txt.

const [EXPLOSIVE, NEAR_MISS] = [compilePattern('^(a+)+$'), `${'a'.repeat(40)}!`];

test('a pattern that backtracks ends at the limit', { timeout: 120_000 }, () => {
  expect(() => EXPLOSIVE.match(NEAR_MISS)).toThrow(expect.objectContaining({ code: 'limit' }));
});

test('so does one that keeps too many ways open', () => {
  expect(() => compilePattern('(?:a|bc)*').match('a'.repeat(3_000_000))).toThrow('beyond the limit of 2000000');
});

test('an interruptible pattern ends with its signal', async () => {
  const controller = new AbortController();
  setImmediate(() => controller.abort(new Error('interrupted')));
  await expect(EXPLOSIVE.interruptible(controller.signal).search(NEAR_MISS)).rejects.toThrow('interrupted');
});

test('it does between many texts too, each of which is quick', async () => {
  const controller = new AbortController();
  const pattern = EXPLOSIVE.interruptible(controller.signal);
  setImmediate(() => controller.abort(new Error('interrupted')));
  const searchAll = async (): Promise<void> => {
    for (let line = 0; line < 100_000; line++) await pattern.search('aaaaaaaa!');
  };
  await expect(searchAll()).rejects.toThrow('interrupted');
});

test('a search that takes several turns gives the same answer', async () => {
  const [pattern, text] = [compilePattern('(a+)+b|!'), `${'a'.repeat(18)}! aab`];
  const interruptible = pattern.interruptible(new AbortController().signal);
  expect(await interruptible.subn('<\\1>', text)).toEqual([`${'a'.repeat(18)}<> <aa>`, 2]);
});
