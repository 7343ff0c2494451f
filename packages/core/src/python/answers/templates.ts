import { andThen } from '../../concurrency/promises.ts';
import { hasCode } from '../../errors/error.ts';
import {
  type Binding,
  type Eventually,
  type PluginKind,
  type Rendered,
  type Scope,
  ScopeDirectory,
  type Templar,
  type TextOptions,
} from '../../template/api.ts';
import { postpone } from '../../template/undefined.ts';
import { iterate } from '../../values/collections.ts';
import type { Dialect } from '../../values/dialect.ts';
import { toStr } from '../../values/repr.ts';
import { isDict, type Value } from '../../values/value.ts';
import type { Answers } from '../exchange.ts';
import { sealed, unsealed } from '../wire.ts';
import { dictOf, keywordsOf, optionalText, textsOf } from './arguments.ts';

export const NO_SCOPE: Scope = { lookup: () => undefined, names: () => [] };

/** Jinja's names for the parts of a template's syntax. */
const SYNTAX_NAMES: Readonly<Record<string, keyof TextOptions['syntax']>> = {
  block_start_string: 'blockStart',
  block_end_string: 'blockEnd',
  variable_start_string: 'variableStart',
  variable_end_string: 'variableEnd',
  comment_start_string: 'commentStart',
  comment_end_string: 'commentEnd',
  trim_blocks: 'trimBlocks',
  lstrip_blocks: 'lstripBlocks',
  keep_trailing_newline: 'keepTrailingNewline',
  newline_sequence: 'newline',
};

/** What a plugin can ask of the variables in a scope, and of the templar. */
export function templateAnswers(templar: Templar, scope: Scope, dialect: Dialect): Answers {
  const directory = (name: string): ScopeDirectory | undefined =>
    [scope.lookup(name)?.value].find((value) => value instanceof ScopeDirectory);
  const scopeOf = (host: Value | undefined): Scope => {
    const name = optionalText(host);
    if (name === undefined) return scope;
    return directory('hostvars')?.scopeOf(name) ?? directory('ansible_delegated_vars')?.scopeOf(name) ?? NO_SCOPE;
  };
  const described = (description: Value | undefined): Scope =>
    description === undefined ? scope : withChanges(scopeOf(dictOf(description).get('host')), description);

  return {
    hosts: () => [...(directory('hostvars')?.names() ?? [])],
    has_host: (host) => typeof host === 'string' && directory('hostvars')?.scopeOf(host) !== undefined,
    delegates: () => [...(directory('ansible_delegated_vars')?.names() ?? [])],
    names: (host) => [...scopeOf(host).names()],
    defined: (name, host) => scopeOf(host).lookup(toStr(name)) !== undefined,
    written(name) {
      const binding = scope.lookup(toStr(name));
      return binding ? [binding.trusted && !binding.literal ? binding.value : sealed(binding.value)] : [];
    },
    variable: (name, host) => variable(templar, toStr(name), scopeOf(host), host !== null && !dialect.defersErrors),
    render: (text, description, options) =>
      andThen(templar.renderText(toStr(text), described(description), textOptionsOf(options)), (rendered) =>
        rendered.trusted && !dialect.defersErrors ? rendered.value : sealedValue(rendered),
      ),
    evaluate: (expression, description) =>
      andThen(templar.evaluate(toStr(expression), described(description)), sealedValue),
    condition: (expression, description) => templar.condition(toStr(expression), described(description)),
    has_plugin: (kind, name) => templar.hasPlugin(kindOf(kind), toStr(name)),
    apply(kind, name, args, keywords, description) {
      const call = {
        kind: kindOf(kind),
        name: toStr(name),
        args: iterate(unsealed(args)),
        keywords: keywordsOf(keywords),
      };
      return andThen(templar.applyPlugin(call, described(description)), sealedValue);
    },
  };
}

/** The variables that a plugin has set, from the `describe_scope` of runtime/understudy/variables.py. */
export function changedVariables(description: Value | undefined): Map<string, Binding> {
  const own = dictOf(dictOf(description).get('own'));
  return new Map(Array.from(own, ([name, value]) => [toStr(name), { value, trusted: true }]));
}

function withChanges(base: Scope, description: Value): Scope {
  const own = changedVariables(description);
  const inherits = dictOf(description).get('inherits') === true;
  const hidden = new Set(textsOf(dictOf(description).get('hidden')));
  if (inherits && own.size === 0 && hidden.size === 0) return base;
  // A plugin cannot send `hostvars`, so even variables that are all its own have the run's.
  const shows = (name: string): boolean => name === 'hostvars' || (inherits && !hidden.has(name));
  return {
    lookup: (name) => own.get(name) ?? (shows(name) ? base.lookup(name) : undefined),
    names: () => new Set([...[...base.names()].filter(shows), ...own.keys()]),
  };
}

/** A list of the value, or an empty one. `isLenient` leaves as they are the texts that need an undefined variable. */
function variable(templar: Templar, name: string, scope: Scope, isLenient: boolean): Eventually<Value> {
  const ifUndefined = (error: unknown): Eventually<Value> => {
    if (!hasCode(error, 'undefined')) throw error;
    if (!isLenient) return [postpone(error)];
    return leniently(templar, scope.lookup(name)?.value ?? null, scope).then((value) => [value]);
  };
  try {
    const found = andThen(templar.variable(name, scope), (rendered) => (rendered ? [sealedValue(rendered)] : []));
    return found instanceof Promise ? found.catch(ifUndefined) : found;
  } catch (error) {
    return ifUndefined(error);
  }
}

async function leniently(templar: Templar, value: Value, scope: Scope): Promise<Value> {
  const each = (members: Iterable<Value>): Promise<Value[]> =>
    Promise.all(Array.from(members, (member) => leniently(templar, member, scope)));
  if (Array.isArray(value)) return each(value);
  if (isDict(value)) {
    const members = await each(value.values());
    return new Map(Array.from(value.keys(), (key, index) => [key, members[index] ?? null]));
  }
  try {
    return sealedValue(await templar.render(value, scope));
  } catch (error) {
    if (hasCode(error, 'undefined')) return value;
    throw error;
  }
}

function textOptionsOf(given: Value | undefined): TextOptions {
  const options = dictOf(given);
  const syntax = [...keywordsOf(options.get('syntax'))].map(([name, value]) => [SYNTAX_NAMES[name], value]);
  const folders = options.get('folders') ?? null;
  return {
    syntax: { ...Object.fromEntries(syntax), literalBackslashes: options.get('escapes_backslashes') === true },
    folders: folders === null ? undefined : typeof folders === 'string' ? [folders] : textsOf(folders),
    keepsNewlines: options.get('keeps_newlines') === true,
    readsBack: options.get('reads_back') === true,
  };
}

function kindOf(kind: Value | undefined): PluginKind {
  return kind === 'test' || kind === 'lookup' ? kind : 'filter';
}

function sealedValue({ value }: Rendered): Value {
  return sealed(value);
}
