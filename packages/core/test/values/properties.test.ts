import fc from 'fast-check';
import { expect, test } from 'vitest';
import { operate } from '../../src/values/arithmetic.ts';
import { ValueSet } from '../../src/values/collections.ts';
import { equals } from '../../src/values/compare.ts';
import { TimeDelta } from '../../src/values/datetime.ts';
import { fnmatch } from '../../src/values/fnmatch.ts';
import { fromJson, toJson } from '../../src/values/json.ts';
import { literalEval } from '../../src/values/literal.ts';
import { compilePattern, escapePattern } from '../../src/values/regex/pattern.ts';
import { repr } from '../../src/values/repr.ts';
import { shellQuote, shlexSplit } from '../../src/values/shlex.ts';
import { Float, Tuple, type Value } from '../../src/values/value.ts';
import { integers, SEEDED, texts, values } from './arbitraries.ts';

const holds = <T>(inputs: fc.Arbitrary<T>, check: (input: T) => unknown): void =>
  fc.assert(
    fc.property(inputs, (input) => void check(input)),
    SEEDED,
  );

test('a value is read back from its repr', () =>
  holds(values, (value) => expect(literalEval(repr(value))).toEqual(value)));

test('a value is read back from its JSON, and equals the copy', () =>
  holds(values, (value) => {
    const copy = fromJson(toJson(value, { indent: 1 }));
    expect([repr(copy), equals(copy, value)]).toEqual([repr(value), true]);
  }));

test('a set has just the values that equal one of its own', () => {
  const alike = fc.constantFrom<Value>(1, true, new Float(1), '1', 0, new Float(-0), null, 'null', new TimeDelta(0));
  const pairs = fc.array(fc.tuple(fc.constantFrom('a', 'b'), alike), { maxLength: 2 });
  const containers = fc.oneof(
    pairs,
    pairs.map((each) => new Map<Value, Value>(each)),
    fc.array(alike, { maxLength: 1 }).map((items) => new Tuple(items)),
  );
  holds(fc.tuple(fc.array(containers, { minLength: 8 }), containers), ([items, item]) =>
    expect(new ValueSet(items).has(item)).toBe(items.some((each) => equals(each, item))),
  );
});

test('floor division and its remainder add up, at any size', () =>
  holds(
    fc.tuple(
      integers,
      integers.filter((b) => b !== 0),
    ),
    ([a, b]) => expect(operate('+', operate('*', operate('//', a, b), b), operate('%', a, b))).toBe(a),
  ));

test('quoted words are split apart again', () =>
  holds(fc.array(texts), (words) => expect(shlexSplit(words.map(shellQuote).join(' '))).toEqual(words)));

test('an escaped pattern matches its text', () =>
  holds(texts, (text) => expect(compilePattern(escapePattern(text)).fullmatch(text)?.text).toBe(text)));

test.each([
  ['a/.b', '*b', true],
  ['b', '[!a]', true],
  [']', '[]]', true],
  ['[', '[', true],
  ['ansible_eth0_ipv4', 'ansible_*_ipv[46]*', true],
  ['ab', '?', false],
])('fnmatch(%s, %s)', (name, pattern, matches) => expect(fnmatch(name, pattern)).toBe(matches));

test('lenient JSON writes what has no form in JSON as its text', () => {
  const odd = new Map<Value, Value>([
    [new Tuple([1]), new TimeDelta(0n)],
    [2, null],
    ['a', 1],
  ]);
  expect(toJson(odd, { lenient: true, sortKeys: true })).toBe('{"(1,)": "0:00:00", "2": null, "a": 1}');
});
