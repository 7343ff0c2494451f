import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UnderstudyError } from '../../src/errors/error.ts';
import { scopeOf, templarWith } from './helpers.ts';

/** FUZZ_SECONDS makes the run last that long, in the place of a fixed number of inputs. */
const seconds = Number(process.env.FUZZ_SECONDS ?? 0);
const RUN = {
  seed: 1,
  ...(seconds > 0 ? { numRuns: Infinity, interruptAfterTimeLimit: seconds * 1000 } : { numRuns: 5000 }),
};

const words = (text: string) => fc.constantFrom(...text.split(' '));
const code = fc
  .array(
    words(
      `a l d loop 0 1 2.5 'x' "\\" ' ( ) [ ] { } , : . | ~ + - * / // % = == < not and or in is if else none upper join default odd items pop recursive as import with context é`,
    ),
    { maxLength: 7 },
  )
  .map((tokens) => tokens.join(' '));
const tag = words(
  'if elif else endif for endfor set endset macro endmacro call endcall filter endfilter with endwith block endblock raw endraw include from do break',
);
const piece = fc.oneof(
  code.map((text) => `{{ ${text} }}`),
  fc.tuple(words(' - +'), tag, code).map(([sign, name, text]) => `{%${sign} ${name} ${text} ${sign}%}`),
  words('{{ }} {% %} {# #} text \n #jinja2:'),
);

test('any text renders or is refused with a message', { timeout: (seconds + 60) * 1000 }, () => {
  const scope = scopeOf('a: text\nl: [1, 2]\nd: {k: v}');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 4 }), (pieces) => {
      try {
        expect(templarWith().render(pieces.join(''), scope)).toHaveProperty('value');
      } catch (error) {
        if (!(error instanceof UnderstudyError)) throw error;
      }
    }),
    RUN,
  );
});
