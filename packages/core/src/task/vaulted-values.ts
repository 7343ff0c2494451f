import { UnderstudyError } from '../errors/error.ts';
import { memoized } from '../values/memoized.ts';
import { decodeText } from '../values/text.ts';
import { isDict, type Value } from '../values/value.ts';
import { loadYaml } from '../yaml/load.ts';

/** Shorter text, such as `yes` or `22`, is in too much that is no secret. */
const SHORTEST = 4;

/** The lines of what has been decrypted. Of a file of variables, those of its values. */
export function vaultedValues(decrypted: readonly Buffer[]): Set<string> {
  return new Set(decrypted.flatMap((plain) => linesOf(plain)));
}

const linesOf = memoized((plain: Buffer): readonly string[] => {
  const text = decodeText(plain);
  return [text, ...textsIn(variablesIn(text))]
    .flatMap((each) => each.split('\n'))
    .map((line) => line.trim())
    .filter((line) => line.length >= SHORTEST);
});

function variablesIn(text: string): Value {
  try {
    return loadYaml(text, { file: 'a vault' });
  } catch (error) {
    if (error instanceof UnderstudyError) return null;
    throw error;
  }
}

function textsIn(value: Value): string[] {
  if (isDict(value) || Array.isArray(value)) return [...value.values()].flatMap(textsIn);
  return typeof value === 'string' || typeof value === 'number' ? [String(value)] : [];
}
