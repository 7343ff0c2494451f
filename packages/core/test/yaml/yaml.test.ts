import fc from 'fast-check';
import { expect, test } from 'vitest';
import { repr } from '../../src/values/repr.ts';
import type { Dict } from '../../src/values/value.ts';
import { dumpYaml } from '../../src/yaml/dump.ts';
import { loadYaml } from '../../src/yaml/load.ts';
import { originOf } from '../../src/yaml/origins.ts';
import { SEEDED, values } from '../values/arbitraries.ts';

const load = (text: string) => loadYaml(text, { file: 'f' });

test('a dumped value is loaded back', () => {
  const options = fc.record({
    defaultFlowStyle: fc.constantFrom(null, true, false),
    indent: fc.constantFrom(2, 4),
    width: fc.constantFrom(20, 80),
  });
  fc.assert(
    fc.property(values, options, (value, chosen) => {
      expect(repr(loadYaml(dumpYaml(value, { ...chosen, sortKeys: false }), { file: 'f', plain: true }))).toBe(
        repr(value),
      );
    }),
    SEEDED,
  );
});

test('a byte-order mark and CRLF make no difference', () => {
  expect(load('\ufeffa: |\r\n  x\r\n  y\r\n')).toEqual(load('a: |\n  x\n  y\n'));
});

test.each(['a: 1\nbb:   [2]', '{"a": 1,\n"bb": [2]}'])('a member knows its place in %j', (text) => {
  expect(originOf(load(text) as Dict, 'bb')).toEqual({ file: 'f', line: 2, column: 7 });
});

test('unquoted braces are refused with a hint', () => {
  const expected = {
    code: 'parse',
    hint: expect.stringContaining('must be quoted'),
    origin: expect.objectContaining({ line: 2 }),
  };
  expect(() => load('a: 1\nb: {{ x }}')).toThrow(expect.objectContaining(expected));
});

test.each([
  ['nested YAML', `${'- '.repeat(5000)}a`],
  ['nested JSON', '['.repeat(5000)],
  [
    'aliases of aliases',
    Array.from({ length: 40 }, (_, n) => `a${n}: &a${n} [${n ? `*a${n - 1}, *a${n - 1}` : 1}]`).join('\n'),
  ],
])('the limits stop %s', (_, text) => {
  expect(() => load(text)).toThrow(expect.objectContaining({ code: 'limit' }));
});
