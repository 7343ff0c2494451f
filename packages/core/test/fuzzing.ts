import fc from 'fast-check';

/** A short run with a fixed seed; or, with FUZZ_SECONDS set, a run of that length with a new one. */
export function fuzzing() {
  const seconds = Number(process.env.FUZZ_SECONDS ?? 0);
  return seconds > 0
    ? { numRuns: Number.MAX_SAFE_INTEGER, interruptAfterTimeLimit: seconds * 1000 }
    : { seed: 1, numRuns: 5000 };
}

/** Texts made of the pieces that mean something to a parser. */
export function textsOf(...pieces: string[]) {
  return fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' }).map((chosen) => chosen.join(''));
}
