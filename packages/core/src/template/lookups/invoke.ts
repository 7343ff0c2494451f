import { UnderstudyError } from '../../errors/error.ts';
import { withoutBuiltinPrefix } from '../../values/builtin-prefix.ts';
import { iterate } from '../../values/collections.ts';
import { DictView } from '../../values/dict-view.ts';
import { fault } from '../../values/fault.ts';
import { isString } from '../../values/marked.ts';
import { Markup } from '../../values/markup.ts';
import { toStr } from '../../values/repr.ts';
import { expectText } from '../../values/signature.ts';
import { truthy } from '../../values/truth.ts';
import { isDict, type Keywords, sequenceItems, Tuple, type Value } from '../../values/value.ts';
import type { Context, Plugin } from '../context.ts';
import { mapLeaves, settle, untupled, withoutBlanks, withoutTuples } from '../runtime/values.ts';
import { postpone } from '../undefined.ts';
import { OptionError } from './options.ts';

/** Tells first_found the folder that suits the task which loops over it. No playbook can write this name. */
export const SUBFOLDER_OPTION = ' subfolder';

const isFirstFound = (name: string): boolean => /(^|\.)first_found$/.test(name);

const withoutMarkup = (value: Value): Value => (value instanceof Markup ? value.text : value);

/** Up to 2.18, a view of a dict that a lookup hands on has become a set, whose order changes from run to run. */
function refusingSets(items: Value): Value {
  for (const item of sequenceItems(items) ?? []) {
    if (item instanceof Tuple) refusingSets(item);
    if (item instanceof DictView && item.typeName !== 'dict_values')
      throw fault(`A lookup was given ${item.typeName} in place of a list. Add '| list'.`);
  }
  return items;
}

/** `query(name, ...terms)`: always a list. */
export const query: Plugin = (context, args, keywords) => refusingSets(run(context, args, keywords)) ?? [];

/** `lookup(name, ...terms)`: texts are joined with commas, and a lone item stands for its list. */
export const lookup: Plugin = (context, args, keywords) => {
  if (truthy(keywords.get('wantlist'))) return query(context, args, keywords);
  const items = refusingSets(run(context, args, keywords));
  if (isDict(items)) return [...items.keys()].map(toStr).join(',');
  if (!Array.isArray(items) || items.length === 0) return items;
  if (items.length === 1) return items[0] ?? null;
  return items.every(isString) ? items.map(toStr).join(',') : items;
};

/** None when the lookup failed and `errors=` allows that. */
function run(context: Context, [given, ...terms]: readonly Value[], keywords: Keywords): Value {
  if (given === undefined) throw fault("lookup() is missing the lookup's name");
  const name = expectText(given);
  const plugin = context.plugin('lookup', name);
  const options = new Map([...keywords].filter(([key]) => !['wantlist', 'errors', 'allow_unsafe'].includes(key)));

  const { defersErrors, revisedPlugins } = context.environment.dialect;
  const termOf = (term: Value): Value =>
    revisedPlugins ? term : mapLeaves(withoutTuples(untupled(term)), withoutMarkup);
  // `vars` reads variables as any template does. Through one call of it, kubespray's table of downloads would never be reused.
  if (withoutBuiltinPrefix(name) !== 'vars') context.markVolatile();
  // `errors=` is about the lookup's own errors, and not those of its terms.
  let policy: Value | undefined;
  try {
    const settled = terms.map((term) => termOf(settle(term)));
    // Only `with_first_found` passes over what is undefined. From 2.19, an option fails even if it is not used.
    if (isFirstFound(name) || (defersErrors && !/(^|\.)env$/.test(name))) settle(options);
    policy = keywords.get('errors');
    const result = plugin(context, settled, options);
    // A user's lookup may give a dict in place of a list.
    return isDict(result) ? result : [...iterate(result)];
  } catch (error) {
    // Data that holds itself overflows Python's stack too. At any other limit Ansible would have had an answer.
    if (policy === 'ignore' && error instanceof RangeError && /call stack/.test(error.message)) return null;
    if (!(error instanceof UnderstudyError) || ['limit', 'unsupported'].includes(error.code)) throw error;
    const isOfOption = error instanceof OptionError;
    if (isOfOption || error.code === 'undefined' || (policy !== 'warn' && policy !== 'ignore')) {
      // To a lookup around this one, it is an error like any other.
      const failure = isOfOption ? fault(error.message) : error;
      if (defersErrors) return postpone(failure);
      throw failure;
    }
    const cause = context.noLog ? "its cause is hidden by 'no_log'" : error.message;
    if (policy === 'warn') context.environment.warn(`Lookup failed but the error is being ignored: ${cause}`);
    return null;
  } finally {
    // Only now, so that the lookup can tell whether its terms were trusted.
    if (!truthy(keywords.get('allow_unsafe'))) context.distrust();
  }
}

/** The items of `with_NAME: terms`. */
export function loopItems(
  context: Context & { renderPartly(value: Value): Value },
  name: string,
  written: Value,
  action = '',
): Value[] {
  const plugin = context.plugin('lookup', name);
  const source = typeof written === 'string' ? written.trim() : written;
  const rendered = isFirstFound(name) ? context.renderPartly(source) : settle(context.render(source));
  // Up to 2.18, a dict is taken for its keys by the lookups that want a list.
  const wantsKeys =
    isDict(rendered) && /(^|\.)(items|list|indexed_items)$/.test(name) && !context.environment.dialect.revisedPlugins;
  if (wantsKeys && !/(^|\.)items$/.test(name)) throw fault(`with_${name.replace(/.*\./, '')} expects a list`);
  const terms = wantsKeys ? iterate(rendered) : (sequenceItems(rendered) ?? [rendered]);
  const subfolder = /template/.test(action) ? 'templates' : /var/.test(action) ? 'vars' : 'files';
  const options = new Map(isFirstFound(name) ? [[SUBFOLDER_OPTION, subfolder]] : []);
  return iterate(plugin(context, terms, options)).map((item) => untupled(withoutBlanks(settle(item))));
}
