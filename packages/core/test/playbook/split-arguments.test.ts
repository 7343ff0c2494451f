import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UnderstudyError } from '../../src/errors/error.ts';
import { parseArguments, splitWords } from '../../src/playbook/split-arguments.ts';
import { fuzzing, textsOf } from '../fuzzing.ts';
import recorded from './arguments.json' with { type: 'json' };

// Recorded from ansible-core 2.17.6. Null is a refusal.
test.each(recorded)('$text, free-form: $freeForm', ({ text, freeForm, arguments: expected }) => {
  if (expected === null) expect(() => parseArguments(text, freeForm)).toThrow('unbalanced');
  else expect(Object.fromEntries(parseArguments(text, freeForm))).toEqual(expected);
});

test('quoted pairs come back as they were given', () => {
  const pairs = fc.dictionary(fc.stringMatching(/^[a-z]{1,6}$/), fc.stringMatching(/^[a-z ='\n]{0,12}$/), {
    noNullPrototype: true,
  });
  const property = fc.property(pairs, (given) => {
    const text = Object.entries(given)
      .map(([key, value]) => `${key}="${value}"`)
      .join(' ');
    expect(Object.fromEntries(parseArguments(text, false))).toEqual(given);
  });
  fc.assert(property, { seed: 1 });
});

test('any text is split without loss, or refused', { timeout: 0 }, () => {
  const texts = textsOf(
    ' ',
    '\n',
    '\t',
    '\\',
    '"',
    "'",
    '=',
    '{{',
    '}}',
    '{%',
    '%}',
    '{#',
    '#}',
    '{',
    'a',
    'chdir',
    '\\U99999999',
    '\\x',
    'é',
  );
  const property = fc.property(texts, fc.boolean(), (text, isFreeForm) => {
    try {
      parseArguments(text, isFreeForm);
    } catch (error) {
      return error instanceof UnderstudyError;
    }
    const rejoined = splitWords(text)
      .map((word) => word.text + word.gap)
      .join('');
    return text.endsWith(rejoined) && /^[ \n\\]*$/.test(text.slice(0, text.length - rejoined.length));
  });
  fc.assert(property, fuzzing());
});
