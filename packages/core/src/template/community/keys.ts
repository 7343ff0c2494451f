import { fault } from '../../values/fault.ts';
import { expectText } from '../../values/signature.ts';
import { type Dict, sequenceItems, type Value } from '../../values/value.ts';
import { type Context, contextual, type Plugin, type PluginTable } from '../context.ts';
import { findMatches, patternOf } from '../filters/regex.ts';
import { expectChoice, expectDicts } from './operands.ts';

const MATCHINGS = ['equal', 'starts_with', 'ends_with', 'regex'] as const;
const SIGNATURE = 'data target? matching_parameter?';

type Matching = (typeof MATCHINGS)[number];
/** Gives a key's new name, or undefined to drop it. */
type Rename = (key: string) => string | undefined;

function matcher(context: Context, matching: Matching, target: string): (key: string) => boolean {
  if (matching === 'equal') return (key) => key === target;
  if (matching === 'starts_with') return (key) => key.startsWith(target);
  if (matching === 'ends_with') return (key) => key.endsWith(target);
  const pattern = patternOf(context, target);
  return (key) => findMatches(context, pattern, key, 'match').length > 0;
}

/** A filter that goes through the keys of each dict in a list. */
function overKeys(renameFor: (context: Context, target: Value, matching: Matching) => Rename): Plugin {
  return contextual(SIGNATURE, (context, data, target = null, matching = 'equal') => {
    const dicts = expectDicts(data, 'The input');
    if (target === '' || sequenceItems(target)?.length === 0) throw fault('The target is empty');
    const rename = renameFor(context, target, expectChoice(matching, MATCHINGS, 'matching_parameter'));
    return dicts.map((dict) => withKeysRenamed(dict, rename));
  });
}

function withKeysRenamed(dict: Dict, rename: Rename): Dict {
  const renamed: Dict = new Map();
  for (const [key, value] of dict) {
    const name = rename(expectText(key));
    if (name !== undefined) renamed.set(name, value);
  }
  return renamed;
}

function selecting(keepsMatches: boolean): Plugin {
  return overKeys((context, target, matching) => {
    const targets = (sequenceItems(target) ?? [target]).map(expectText);
    if (matching === 'regex' && targets.length > 1) throw fault('The target must be one regular expression');
    const matchers = targets.map((each) => matcher(context, matching, each));
    return (key) => (matchers.some((matches) => matches(key)) === keepsMatches ? key : undefined);
  });
}

const replaceKeys = overKeys((context, target, matching) => {
  const rules = expectDicts(target, 'The target').map((rule) => {
    const [before, after] = [rule.get('before'), rule.get('after')];
    if (before === undefined || after === undefined) throw fault("Each target needs 'before' and 'after'");
    return { matches: matcher(context, matching, expectText(before)), after: expectText(after) };
  });
  return (key) => rules.find(({ matches }) => matches(key))?.after ?? key;
});

export const KEY_FILTERS: PluginTable = {
  keep_keys: selecting(true),
  remove_keys: selecting(false),
  replace_keys: replaceKeys,
};
