import type { Origin } from '../errors/origin.ts';
import type { Dialect } from '../values/dialect.ts';
import { type Keywords, PyObject, type Value } from '../values/value.ts';
import type { Vault } from '../vault/vault.ts';
import type { Syntax } from './syntax/tokenizer.ts';

/**
 * One definition of a variable. A binding never changes: a new value is a new binding, so its
 * identity says whether a rendered result can be reused.
 */
export interface Binding {
  readonly value: Value;
  /** Only trusted text is rendered. Results, facts and whatever was built from them are not. */
  readonly trusted: boolean;
  /** Set when the value is known to hold no template, so rendering need not walk it. */
  readonly literal?: boolean;
  readonly origin?: Origin | undefined;
  /** Carried over from the `Rendered` that this value came from, as by set_fact. Templates read it in its place. */
  readonly marked?: Value | undefined;
}

/** The variables that a template can see. */
export interface Scope {
  lookup(name: string): Binding | undefined;
  names(): Iterable<string>;
}

/** `hostvars`: a mapping from names to scopes, each variable rendered in its own scope when it is read. */
export class ScopeDirectory extends PyObject {
  readonly typeName = 'HostVars';

  constructor(
    readonly names: () => Iterable<string>,
    readonly scopeOf: (name: string) => Scope | undefined,
  ) {
    super();
  }

  repr(): string {
    return '<hostvars>';
  }
}

/** A finished value: it holds no undefined, no view, and no `!unsafe` or `!vault` wrapper. */
export interface Rendered {
  readonly value: Value;
  /** False when the render read an untrusted binding or used a lookup. */
  readonly trusted: boolean;
  /** The same value with the marks that its texts had, if any had one: "stays text", or "was vaulted". */
  readonly marked?: Value | undefined;
}

/** A promise only when the render had to wait for a lookup or a plugin. */
export type Eventually<T> = T | Promise<T>;

/** How a template file is read: the `template` module's parameters, which a `#jinja2:` header overrides. */
export interface TemplateFileOptions {
  readonly blockStart?: string | undefined;
  readonly blockEnd?: string | undefined;
  readonly variableStart?: string | undefined;
  readonly variableEnd?: string | undefined;
  readonly commentStart?: string | undefined;
  readonly commentEnd?: string | undefined;
  readonly trimBlocks?: boolean | undefined;
  readonly lstripBlocks?: boolean | undefined;
  readonly newline?: string | undefined;
  /** The name as the task wrote it, for `template_path`. */
  readonly name?: string | undefined;
  /** For `template_destpath`. */
  readonly destination?: string | undefined;
}

/** How a plugin wants its text rendered. */
export interface TextOptions {
  readonly syntax: Partial<Syntax>;
  /** Where what it includes is looked for. By default, beside the playbook. */
  readonly folders: readonly string[] | undefined;
  /** Whether the newlines that Jinja drops from the end are put back. */
  readonly keepsNewlines: boolean;
  /** Up to 2.18: whether text that looks like a list or dict becomes one. */
  readonly readsBack: boolean;
}

export interface PluginCall {
  readonly kind: PluginKind;
  readonly name: string;
  readonly args: readonly Value[];
  readonly keywords: Keywords;
}

/** Every method throws an `UnderstudyError`, with the code `undefined` when a variable was missing. */
export interface Templar {
  /** Renders every string inside a value, keys excepted. */
  render(value: Value, scope: Scope, origin?: Origin): Eventually<Rendered>;
  /** A variable's rendered value, or undefined when the scope has no such name. */
  variable(name: string, scope: Scope): Eventually<Rendered | undefined>;
  /** The value of a bare expression, as in `debug: var=`. */
  evaluate(expression: string, scope: Scope, origin?: Origin): Eventually<Rendered>;
  /** One entry of `when`, `until`, `changed_when`, `failed_when` or `that`. */
  condition(condition: Value, scope: Scope, origin?: Origin): Eventually<boolean>;
  /** The list of `with_NAME: terms`. The terms are given as written. The task's `action` tells first_found where to look. */
  loop(lookup: string, terms: Value, scope: Scope, origin?: Origin, action?: string): Eventually<Rendered>;
  /** The text of a template file, with `ansible_managed` and the `template_*` variables set. */
  renderFile(path: string, scope: Scope, options?: TemplateFileOptions): Eventually<string>;
  renderText(source: string, scope: Scope, options: TextOptions): Eventually<Rendered>;
  /** For one plugin that calls another, built in or not. */
  applyPlugin(call: PluginCall, scope: Scope): Eventually<Rendered>;
  hasPlugin(kind: PluginKind, name: string): Eventually<boolean>;
  /** The same templar, but a render whose regular expressions take longer than this fails with that error. */
  withRegexTimeout(seconds: number, makeError: () => Error): Templar;
  /** The same templar, but its warnings quote no values. */
  withNoLog(): Templar;
  /** The same templar, but it throws `Unknown` before a lookup or plugin reaches outside. It still reads template files. */
  withoutLookups(): Templar;
}

export type PluginKind = 'filter' | 'test' | 'lookup';

/** A user's own filter, test or lookup. A filter's or test's operand is its first argument; a lookup gives a list. */
export interface UserPlugin {
  (args: readonly Value[], keywords: Keywords, scope: Scope): Eventually<Value>;
  /** It is called even with undefined values among its arguments. */
  readonly takesUndefined?: boolean;
}

export interface PluginSource {
  /** Changes when a name that was not found may now be. */
  readonly generation?: number;
  /** Asked once for each name that a template uses, before the built-in tables, unless it is one of those in full. */
  find(kind: PluginKind, name: string): Eventually<UserPlugin | undefined>;
  /** Where the installed collections redirect a name, and the collection there if it is not installed. */
  routeOf?(kind: PluginKind, name: string): { readonly name: string; readonly missingCollection: string | undefined };
}

/** The modules and collections that a run has. */
export interface Installed {
  hasModule(name: string): boolean;
  /** Null if the collection does not say; undefined if it is not installed. */
  versionOf(collection: string): string | null | undefined;
}

/** Has a say before a render reaches outside. A plan throws `Unknown` from it. */
export interface Gate {
  /** A lookup is about to run a program, write a file, or do who knows what. */
  beforeEffect(lookup: string): void;
  /** The answer will be another next time. */
  beforeVarying(source: 'the clock' | 'chance'): void;
  /** A file of the controller's, or a pattern for some. */
  beforeRead(path: string): void;
  /** A lookup has given text that must not be shown. */
  noteSecret(text: string): void;
}

/** What templates need from the rest of a run. Lookups find files through `ansible_search_path`. */
export interface TemplateEnvironment {
  readonly dialect: Dialect;
  readonly vault: Vault;
  /** The controller's environment and working directory. */
  readonly environment: Readonly<Record<string, string | undefined>>;
  readonly cwd: string;
  readonly signal?: AbortSignal | undefined;
  readonly plugins?: PluginSource | undefined;
  /** If given, only these lookups of ansible.builtin may be used. */
  readonly lookups?: ReadonlySet<string> | undefined;
  readonly installed?: Installed | undefined;
  readonly gate?: Gate | undefined;
  /** A setting by Ansible's name for it, such as `DEFAULT_MANAGED_STR`. */
  setting(name: string): Value | undefined;
  matchHosts(pattern: string): string[];
  /** Both may be called again with the same text; it is shown once. */
  warn(message: string): void;
  deprecate(message: string): void;
}
