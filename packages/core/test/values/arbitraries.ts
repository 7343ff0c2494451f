import fc from 'fast-check';
import { toInt } from '../../src/values/number.ts';
import { Float, type Value } from '../../src/values/value.ts';

export const SEEDED = { seed: 1, numRuns: 500 };

export const integers = fc.oneof(fc.integer(), fc.bigInt({ min: -(2n ** 80n), max: 2n ** 80n }).map(toInt));

/** Text that is dense in what quoting and folding must take care over. */
export const texts = fc.string({
  unit: fc.constantFrom(...'a1 \n\t\'"\\:#-,[{.é😀', 'yes', 'null', '0x', 'a few plain words to fill up the line'),
});

/** What JSON, YAML and Python literals can all express. */
export const values: fc.Arbitrary<Value> = fc.letrec<{ value: Value }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(
      fc.constantFrom(null, true, false),
      integers,
      texts,
      fc.double({ noNaN: true, noDefaultInfinity: true }).map((x) => new Float(x)),
    ),
    fc.array(tie('value'), { maxLength: 4 }),
    fc.array(fc.tuple(texts, tie('value')), { maxLength: 4 }).map((pairs) => new Map<Value, Value>(pairs)),
  ),
})).value;
