import { toText } from '../../values/bytes.ts';
import { fault } from '../../values/fault.ts';
import { type Match, substitute } from '../../values/regex/match.ts';
import { escapePattern } from '../../values/regex/pattern.ts';
import { type Anchoring, compileProgram, type Program, Search } from '../../values/regex/search.ts';
import { toStr } from '../../values/repr.ts';
import { expectInt, expectText } from '../../values/signature.ts';
import { truthy } from '../../values/truth.ts';
import { Tuple, type Value } from '../../values/value.ts';
import { type Context, contextual, type Plugin, type PluginTable, pure } from '../context.ts';

/** A pattern with the two flags that filters and tests offer, compiled once. */
export function patternOf(context: Context, source: Value, ignoreCase?: Value, multiline?: Value): Program {
  const flags = {
    ignoreCase: truthy(ignoreCase),
    multiline: truthy(multiline),
    emptyIsNoBoundary: context.environment.dialect.revisedPlugins,
  };
  const text = expectText(source);
  return context.library(`pattern ${flags.ignoreCase} ${flags.multiline} ${text}`, () => compileProgram(text, flags));
}

/** The first `count` matches, or all of them if that is 0. */
export function findMatches(
  context: Context,
  pattern: Program,
  text: string,
  how: Anchoring = 'search',
  count = 1,
): Match[] {
  return context.finishSearch(new Search(pattern, text, how, count));
}

const replace = contextual(
  'value pattern? replacement? ignorecase? multiline? count? mandatory_count?',
  (context, value, source = '', replacement = '', ignoreCase = false, multiline = false, count = 0, mandatory = 0) => {
    const [pattern, subject] = [patternOf(context, source, ignoreCase, multiline), toText(value)];
    const matches = findMatches(context, pattern, subject, 'search', expectInt(count));
    const [text, made] = substitute(pattern, expectText(replacement), subject, matches);
    if (truthy(mandatory) && made !== expectInt(mandatory)) {
      throw fault(
        `'${toStr(source)}' should match ${toStr(mandatory)} times, but matches ${made} times in '${toText(value)}'`,
      );
    }
    return text;
  },
);

const findAll = contextual('value regex multiline? ignorecase?', (context, value, source, multiline, ignoreCase) =>
  findMatches(context, patternOf(context, source, ignoreCase, multiline), toText(value), 'search', 0).map((match) => {
    const groups = match.groups().map((group) => group ?? '');
    return groups.length > 1 ? new Tuple(groups) : (groups[0] ?? match.text);
  }),
);

const search: Plugin = (context, [value = null, source = null, ...wanted], keywords) => {
  const groups = wanted.map((reference) => {
    const [, name, number] = /^\\(?:g<(\S+)>|(\d+))/.exec(expectText(reference)) ?? [];
    if (name === undefined && number === undefined) throw fault('Unknown argument');
    return name ?? Number(number);
  });
  const pattern = patternOf(
    context,
    keywords.get('regex') ?? source,
    keywords.get('ignorecase'),
    keywords.get('multiline'),
  );
  const [match] = findMatches(context, pattern, toText(value));
  if (!match) return null;
  return groups.length === 0 ? match.text : groups.map((group) => match.group(group) ?? null);
};

function escapeFor(value: Value, flavour: Value = 'python'): string {
  if (flavour === 'python') return escapePattern(toText(value));
  if (flavour === 'posix_basic') return toText(value).replace(/[\].[^$*\\]/g, '\\$&');
  throw fault(
    flavour === 'posix_extended'
      ? 'Regex type (posix_extended) not yet implemented'
      : `Invalid regex type (${toStr(flavour)})`,
  );
}

export const REGEX_FILTERS: PluginTable = {
  regex_escape: pure('string re_type?', escapeFor),
  regex_findall: findAll,
  regex_replace: replace,
  regex_search: search,
};
