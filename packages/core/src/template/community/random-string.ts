import { randomInt } from 'node:crypto';
import { fault } from '../../values/fault.ts';
import { Random } from '../../values/random.ts';
import { encodeText } from '../../values/text.ts';
import type { Plugin } from '../context.ts';
import { Options } from '../lookups/options.ts';

/** Each class of characters, by the option that turns it on. */
const CLASSES = {
  upper: 'ABCDEFGHIJKLMNOPQRSTUVWXYZ',
  lower: 'abcdefghijklmnopqrstuvwxyz',
  numbers: '0123456789',
  special: '!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~',
};
/** The options that ask for so many of a class. The order of both tables decides what a seed gives. */
const MINIMUMS = { min_numeric: 'numbers', min_lower: 'lower', min_upper: 'upper', min_special: 'special' } as const;

type CharacterClass = keyof typeof CLASSES;

/** So many characters from an alphabet. */
interface Draw {
  readonly alphabet: readonly string[];
  readonly count: number;
}

export const randomString: Plugin = ({ outside, environment }, _, keywords) => {
  const options = new Options(keywords);
  const [draws, seed] = [drawsFor(options), options.text('seed')];
  if (seed === undefined) environment.gate?.beforeVarying('chance');
  const text = seed === undefined ? outside.once('random_string', () => secretOf(draws)) : seededText(draws, seed);
  return [options.flag('base64', false) ? encodeText(text).toString('base64') : text];
};

function drawsFor(options: Options): Draw[] {
  const length = options.integer('length') ?? 8;
  const everything = options.text('override_all');
  if (everything) return [{ alphabet: [...everything], count: length }];

  const required = Object.entries(MINIMUMS)
    .map(([option, name]) => ({ alphabet: alphabetOf(name, options), count: options.integer(option) ?? 0 }))
    .filter(({ count }) => count > 0);
  const enabled = (Object.keys(CLASSES) as CharacterClass[]).filter((name) => options.flag(name, true));
  const rest = {
    alphabet: enabled.flatMap((name) => alphabetOf(name, options)),
    count: required.reduce((left, { count }) => left - count, length),
  };
  if ([...required, rest].some(({ alphabet }) => alphabet.length === 0))
    throw fault('The options of random_string leave no characters to choose from');
  return [...required, rest];
}

function alphabetOf(name: CharacterClass, options: Options): string[] {
  const own = name === 'special' && options.text('override_special');
  if (own) return [...own];
  const similar = options.flag('ignore_similar_chars', false) ? (options.text('similar_chars') ?? 'il1LoO0') : '';
  return [...CLASSES[name]].filter((character) => !similar.includes(character));
}

function drawn(draws: readonly Draw[], choose: (alphabet: readonly string[]) => string): string[] {
  return draws.flatMap(({ alphabet, count }) => Array.from({ length: count }, () => choose(alphabet)));
}

/** The required characters stay at the front, as they do in the collection. */
function seededText(draws: readonly Draw[], seed: string): string {
  const random = new Random(seed);
  return drawn(draws, (alphabet) => random.choice(alphabet)).join('');
}

/** From the system's secure source, and shuffled. */
function secretOf(draws: readonly Draw[]): string {
  const shuffled: string[] = [];
  for (const character of drawn(draws, (alphabet) => alphabet[randomInt(alphabet.length)] ?? ''))
    shuffled.splice(randomInt(shuffled.length + 1), 0, character);
  return shuffled.join('');
}
