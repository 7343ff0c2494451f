import { UnderstudyError } from '../errors/error.ts';

/** Bounds on what data and templates may ask for, far above what real playbooks need. */
export const LIMITS = {
  /** Bytes of a file that is read whole: a playbook, an inventory, variables, a template. */
  fileBytes: 32 * 1024 * 1024,
  /** Characters of YAML that only the library can read, which takes up to 300 times its size in memory. */
  yamlCharacters: 8 * 1024 * 1024,
  /** Levels of nesting in YAML, JSON, a regular expression and a template's syntax. */
  nesting: 200,
  /** Values in a YAML document once its aliases are expanded. */
  yamlValues: 5_000_000,
  /** Variables, macros and template files that are being rendered inside one another. */
  recursion: 200,
  /** Members of a list made by `range`, repetition or combination. */
  items: 2_000_000,
  /** Runs of text and values that one template prints. */
  pieces: 10_000_000,
  /** Characters of a text made by a template. */
  characters: 100_000_000,
  integerBits: 1_000_000,
  /** Digits asked for after the point. */
  digits: 10_000,
  /** Steps of one regular expression on one text: several seconds' worth. */
  regexSteps: 200_000_000,
  /** Places that it may yet go back to, each of which takes memory. */
  regexChoices: 2_000_000,
} as const;

export function checkLimit(limit: keyof typeof LIMITS, amount: number, what: string): void {
  if (amount > LIMITS[limit]) throw new UnderstudyError('limit', `${what} is beyond the limit of ${LIMITS[limit]}`);
}
