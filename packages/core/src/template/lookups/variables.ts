import { UnderstudyError } from '../../errors/error.ts';
import { expectHashable } from '../../values/compare.ts';
import { fault } from '../../values/fault.ts';
import { isString, Secret } from '../../values/marked.ts';
import { toStr } from '../../values/repr.ts';
import { expectText } from '../../values/signature.ts';
import { split } from '../../values/strings.ts';
import type { Value } from '../../values/value.ts';
import type { Plugin, PluginTable } from '../context.ts';
import { classOf } from '../filters/dicts.ts';
import { findMatches, patternOf } from '../filters/regex.ts';
import { settle } from '../runtime/values.ts';
import { expectPresent, isUndefined } from '../undefined.ts';
import { OptionError, Options } from './options.ts';

function nameIn(term: Value, refuse: (message: string) => Error = fault): string {
  if (isString(term)) return toStr(term);
  const shown = term instanceof Secret ? 'a vaulted value' : `"${toStr(term)}"`;
  throw refuse(`Invalid setting identifier, ${shown} is not a string, its a ${classOf(term)}`);
}

const vars: Plugin = (context, terms, keywords) =>
  terms.map((term) => {
    const name = nameIn(term);
    const [value, fallback] = [context.variable(name), keywords.get('default') ?? undefined];
    // From 2.19, the default is only for a name that is not there at all.
    const isUnset = value === undefined || (!context.environment.dialect.revisedPlugins && isUndefined(value));
    if (fallback !== undefined && isUnset) return settle(fallback);
    if (value === undefined) throw new UnderstudyError('undefined', `No variable found with this name: ${name}`);
    return settle(value);
  });

const varnames: Plugin = (context, terms) => {
  const names = [...new Set(context.scope.names())];
  return terms.flatMap((term) => {
    const source = nameIn(term);
    try {
      const pattern = patternOf(context, source);
      return names.filter((name) => findMatches(context, pattern, name).length > 0);
    } catch (error) {
      if (error instanceof UnderstudyError)
        throw error.withMessage(`Unable to use "${source}" as a search parameter: ${error.message}`);
      throw error;
    }
  });
};

const env: Plugin = ({ outside }, terms, keywords) =>
  terms.map((term) => {
    const [name] = split(expectText(expectPresent(term)));
    if (name === undefined) throw fault('The "env" lookup needs the name of a variable');
    const value = outside.environmentVariable(name);
    const fallback = keywords.get('default') ?? '';
    if (value === undefined && isUndefined(fallback))
      throw new UnderstudyError('undefined', `The "env" lookup, found an undefined variable: ${name}`);
    return value ?? fallback;
  });

const config: Plugin = ({ environment }, terms, keywords) => {
  const options = new Options(keywords);
  const unsupported = ['plugin_type', 'plugin_name', 'show_origin'].find((name) => options.value(name));
  if (unsupported)
    throw new UnderstudyError('unsupported', `The config lookup's option '${unsupported}' is not supported`);
  const onMissing = options.text('on_missing') ?? 'error';
  if (!['error', 'warn', 'skip'].includes(onMissing))
    throw new OptionError(
      `Invalid value "${onMissing}" for the option on_missing, valid values are: error, warn, skip`,
    );
  return terms.flatMap((term) => {
    const name = nameIn(term, (message) => new OptionError(message));
    const value = environment.setting(name);
    if (value === undefined && onMissing === 'error') throw fault(`Unable to find setting ${name}`);
    if (value === undefined && onMissing === 'warn') environment.warn(`Skipping, did not find setting ${name}`);
    return value === undefined ? [] : [value];
  });
};

/** Lookups into the run itself: its variables, settings, environment and inventory. */
export const VARIABLE_LOOKUPS: PluginTable = {
  config,
  env,
  inventory_hostnames: ({ outside }, terms) => outside.matchHosts(terms.map(expectHashable).map(toStr).join(',')),
  varnames,
  vars,
};
