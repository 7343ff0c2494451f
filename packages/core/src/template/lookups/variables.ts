import { UnderstudyError } from '../../errors/error.ts';
import { expectHashable } from '../../values/compare.ts';
import { fault } from '../../values/fault.ts';
import { toStr } from '../../values/repr.ts';
import { expectText } from '../../values/signature.ts';
import { split } from '../../values/strings.ts';
import { unmarked, type Value } from '../../values/value.ts';
import type { Plugin, PluginTable } from '../context.ts';
import { classOf } from '../filters/dicts.ts';
import { findMatches, patternOf } from '../filters/regex.ts';
import { settle } from '../runtime/values.ts';
import { isUndefined } from '../undefined.ts';
import { Options } from './options.ts';

function nameIn(given: Value): string {
  const term = unmarked(given);
  if (typeof term !== 'string')
    throw fault(`Invalid setting identifier, "${toStr(term)}" is not a string, its a ${classOf(term)}`);
  return term;
}

const vars: Plugin = (context, terms, keywords) =>
  terms.map(nameIn).map((name) => {
    const [value, fallback] = [context.variable(name), keywords.get('default') ?? undefined];
    // From 2.19, the default is only for a name that is not there at all.
    const isUnset = value === undefined || (!context.environment.dialect.revisedPlugins && isUndefined(value));
    if (fallback !== undefined && isUnset) return fallback;
    if (value === undefined) throw new UnderstudyError('undefined', `No variable found with this name: ${name}`);
    return settle(value);
  });

const varnames: Plugin = (context, terms) => {
  const names = [...new Set(context.scope.names())];
  return terms.map(nameIn).flatMap((source) => {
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
    const [name] = split(expectText(term));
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
    throw fault(`Invalid value "${onMissing}" for the option on_missing, valid values are: error, warn, skip`);
  return terms.map(nameIn).flatMap((name) => {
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
