import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toWire } from '../../src/values/wire.ts';
import { loadAllYaml } from '../../src/yaml/load.ts';
import { originOf, SourceText } from '../../src/yaml/origins.ts';
import { readQuickly } from '../../src/yaml/quick.ts';
import { fuzzing } from '../fuzzing.ts';

/** The place of every container and of every member that is not null. */
function placesOf(value) {
  if (!(Array.isArray(value) || value instanceof Map)) return [];
  const members = [...value.entries()].filter(([, member]) => member !== null);
  return [originOf(value), ...members.flatMap(([key, member]) => [originOf(value, key), ...placesOf(member)])];
}

/** Returns whether the quick reader took the text. If it did, the library must agree with it. */
function compare(text) {
  const quick = readQuickly(new SourceText('file', text));
  if (quick === undefined) return false;
  const [thorough = null, ...more] = loadAllYaml(text, { file: 'file' });
  expect([toWire(quick), placesOf(quick), []]).toEqual([toWire(thorough), placesOf(thorough), more]);
  return true;
}

test('an ordinary playbook is read quickly', () => {
  const text = `---
# A comment
- hosts: all  # another
  roles:
  - { role: web, tags: [a, "b c"] }
  tasks:
    - name: It's http://here, isn't it#1
      shell: |
        if x; then
          # y

        fi
      when: >-
        a and
        b
      mode: 0644
      empty:
      "quoted": 'it''s'
      next:
        "{{ line }}\\n"
`;
  expect(compare(text)).toBe(true);
});

test('whatever it takes, it reads as the library does', { timeout: 0 }, () => {
  const starts = fc.constantFrom(
    '',
    '',
    'a: ',
    'b: ',
    'c:',
    'd:',
    '- ',
    '- ',
    '- e: ',
    '- - ',
    '"k": ',
    '1: ',
    '# ',
    '-',
    '--- ',
  );
  const words = [
    'x',
    'x',
    'y z',
    '1',
    '-1',
    '0644',
    '1.5',
    'no',
    '~',
    '|',
    '|-',
    '>',
    '>-',
    "'q'",
    "'",
    '"s\\n"',
    '"',
    '[]',
    '{}',
    '[p, q]',
    '{m: n}',
    '[',
    ']',
    ',',
    ' ',
    ':',
    ' #c',
    '#',
    '-',
    '=',
    '<<',
    '2020-01-01',
    'é',
    '...',
    '? ',
  ];
  const rest = fc.array(fc.constantFrom(...words), { maxLength: 2 }).map((chosen) => chosen.join(''));
  const line = fc
    .tuple(fc.constantFrom('', '', ' ', '  ', '  ', '    '), starts, rest)
    .map((parts) => `${parts.join('')}\n`);
  const texts = fc.array(line, { minLength: 1, maxLength: 5 }).map((lines) => lines.join(''));
  let taken = 0;
  fc.assert(
    fc.property(texts, (text) => {
      taken += Number(compare(text));
    }),
    fuzzing(),
  );
  expect(taken).toBeGreaterThan(100);
});
