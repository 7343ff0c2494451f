import { dirname, join } from 'node:path';
import { hasCode, UnderstudyError } from '../../errors/error.ts';
import { Unknown } from '../../errors/unknown.ts';
import { fault } from '../../values/fault.ts';
import { KeptText, UnsafeText, VaultedText } from '../../values/marked.ts';
import { isNumeric } from '../../values/number.ts';
import type { Match } from '../../values/regex/match.ts';
import type { Search } from '../../values/regex/search.ts';
import { type Dict, isDict, PyObject, type Value } from '../../values/value.ts';
import { originOf } from '../../yaml/origins.ts';
import {
  type Binding,
  type Eventually,
  type PluginKind,
  type Rendered,
  type Scope,
  ScopeDirectory,
  type TextOptions,
} from '../api.ts';
import { withValues } from '../bindings.ts';
import type { FileRequest, FixedEnvironment, Plugin } from '../context.ts';
import { OMIT, OMITTED } from '../omit.ts';
import { Outside } from '../outside.ts';
import { findPlugin } from '../registry.ts';
import { baseFolder, searchFolders, withSubfolder } from '../search-path.ts';
import { namesLookup } from '../syntax/analysis.ts';
import { isTemplate, parseExpression } from '../syntax/parse.ts';
import { FILE_SYNTAX, type Syntax } from '../syntax/tokenizer.ts';
import { postpone, Undefined } from '../undefined.ts';
import { execute } from './execute.ts';
import { fileScope, isPassedOn, syntaxOf } from './files.ts';
import type { Runtime, Template } from './frame.ts';
import { finished, markedValueOf, secretOf } from './marks.ts';
import { JOINS, joinAsText } from './results.ts';
import type { RenderedVariable } from './reuse.ts';
import type { Session } from './session.ts';
import type { Shared } from './shared.ts';
import { mapMembers, untupled, View } from './values.ts';
import { directoryView, scopeView } from './views.ts';

/** What becomes of a string whose template fails: the error is thrown, put off, or, if undefined, the string stays. */
type OnFailure = 'throw' | 'postpone' | 'keepSource';

/** The rendering of one thing in one scope. It records what was read, and so whether the result is trusted and reusable. */
export class Evaluation implements Runtime {
  readonly environment: FixedEnvironment;
  trusted = true;
  private volatile = false;

  /** `reads` is given when the result may be reused. */
  constructor(
    private readonly shared: Shared,
    private readonly session: Session,
    readonly scope: Scope,
    private readonly reads?: Map<string, Binding | undefined>,
  ) {
    this.environment = shared.environment;
  }

  get noLog(): boolean {
    return this.session.noLog;
  }

  finish(result: Value): Rendered {
    return finished(result, this.trusted, this.environment.dialect);
  }

  variable(name: string): Value | undefined {
    const binding = this.scope.lookup(name);
    this.reads?.set(name, binding);
    if (!binding)
      return name === 'vars' ? scopeView('dict', this.scope, this, (key) => this.memberOfVars(key)) : undefined;
    const value = markedValueOf(binding);
    if (!binding.trusted) this.trusted = false;
    if (value === OMIT && this.environment.dialect.omitsAnywhere) return OMITTED;
    if (value instanceof ScopeDirectory)
      return directoryView(value, this, (scope, key) => this.foreignVariable(scope, key));
    if (
      binding.literal ||
      (typeof value === 'string' ? !binding.trusted || !isTemplate(value) : typeof value !== 'object')
    )
      return value;
    const rendered = this.shared.variables.find(binding, this.scope) ?? this.renderVariable(name, binding);
    if (this.reads) for (const [read, readBinding] of rendered.reads) this.reads.set(read, readBinding);
    this.absorb(rendered);
    return rendered.value;
  }

  /** Up to 2.18, `vars` holds variables as they were written. */
  private memberOfVars(name: string): Value | undefined {
    const binding = this.scope.lookup(name);
    if (!binding?.trusted || binding.value instanceof ScopeDirectory || this.environment.dialect.defersErrors)
      return this.variable(name);
    return this.untagged(markedValueOf(binding));
  }

  private renderVariable(name: string, binding: Binding): RenderedVariable {
    const { session, scope } = this;
    const reads = new Map<string, Binding | undefined>();
    if (this.environment.dialect.defersErrors && isDict(binding.value) && session.isActive(binding, scope)) {
      return { value: this.lazyDict(binding.value), trusted: true, reads };
    }
    const inner = new Evaluation(this.shared, session, scope, reads);
    const value = session.within(binding, scope, () => inner.definition(name, binding));
    const rendered = { value, trusted: inner.trusted, reads };
    if (inner.volatile) this.volatile = true;
    else this.shared.variables.add(binding, rendered);
    return rendered;
  }

  private definition(name: string, binding: Binding): Value {
    const [value, { trusted, origin }] = [markedValueOf(binding), binding];
    const { defersErrors } = this.environment.dialect;
    try {
      return trusted
        ? this.data(value, defersErrors && typeof value === 'object' ? 'postpone' : 'throw')
        : this.untagged(value);
    } catch (error) {
      if (!(error instanceof UnderstudyError)) throw error;
      error.origin ??= origin;
      if (error.code !== 'limit') error.trail.push({ what: `the variable '${name}'`, origin });
      if (error.code === 'undefined' || (defersErrors && error.code !== 'limit')) return postpone(error);
      throw error;
    }
  }

  /** A dict that is being rendered, as its own members see it: each sibling is rendered only if it is read. */
  private lazyDict(dict: Dict): View {
    this.volatile = true;
    return new View(
      'dict',
      () => [...dict.keys()],
      (key) => dict.has(key),
      (key) => {
        const member = dict.get(key);
        return isDict(member)
          ? this.lazyDict(member)
          : member === undefined
            ? undefined
            : this.data(member, 'postpone');
      },
    );
  }

  /** A variable of another host. Up to 2.18, its strings that need an undefined variable come back unrendered. */
  private foreignVariable(scope: Scope, name: string): Value | undefined {
    const inner = new Evaluation(this.shared, this.session, scope);
    let value = inner.variable(name);
    if (value instanceof Undefined && !this.environment.dialect.defersErrors)
      value = inner.renderLeniently(scope.lookup(name)?.value ?? null);
    this.absorb(inner);
    return value;
  }

  private absorb(other: RenderedVariable | Evaluation): void {
    if (!other.trusted) this.trusted = false;
  }

  render(value: Value): Value {
    return this.data(value, 'throw');
  }

  /** Leaves a string as it was written if it needs an undefined variable. */
  renderLeniently(value: Value): Value {
    return this.data(value, 'keepSource');
  }

  /** Gives an undefined value in the place of a string that needs an undefined variable. */
  renderPartly(value: Value): Value {
    return this.data(value, 'postpone');
  }

  private data(value: Value, onFailure: OnFailure, container?: Value, key?: Value): Value {
    if (value instanceof KeptText && isTemplate(value.text)) return this.data(value.text, onFailure, container, key);
    if (value instanceof PyObject) return this.untagged(value);
    if (typeof value !== 'string')
      return mapMembers(untupled(value), (member, at) => this.data(member, onFailure, value, at));
    if (!isTemplate(value)) return value;
    try {
      return this.inline(value);
    } catch (error) {
      if (!(error instanceof UnderstudyError)) throw error;
      if (isDict(container) || Array.isArray(container)) error.origin ??= originOf(container, key);
      if (onFailure === 'keepSource' && hasCode(error, 'undefined')) return value;
      if (onFailure === 'postpone' && error.code !== 'limit') return postpone(error);
      throw error;
    }
  }

  /** Takes the tags `!unsafe` and `!vault` into account, and renders nothing. */
  private untagged(value: Value): Value {
    if (typeof value !== 'object') return value;
    if (value instanceof VaultedText) return secretOf(value, this.environment);
    if (!(value instanceof UnsafeText)) return mapMembers(untupled(value), (member) => this.untagged(member));
    this.trusted = false;
    return value.text;
  }

  private inline(source: string): Value {
    const template = this.shared.inline(source);
    const { readsBack } = this.environment.dialect;
    const sole = this.soleNumberOrNone(template);
    if (sole !== undefined) return sole;
    if (this.session.isActive(source, this.scope)) {
      this.volatile = true;
      throw fault(`recursive loop detected in template string: ${source}`);
    }
    return this.session.within(source, this.scope, () =>
      execute(this, template, JOINS[readsBack], () => [baseFolder(this)]),
    );
  }

  /** The one way in which a number or None gets through classic templating without becoming text. */
  private soleNumberOrNone({ soleName }: Template): Value | undefined {
    if (soleName === undefined || this.environment.dialect.readsBack !== 'containers') return undefined;
    const bound = this.scope.lookup(soleName)?.value;
    return bound === null || isNumeric(bound) ? (this.variable(soleName) ?? null) : undefined;
  }

  /** The value of an expression that stands without braces. It may be undefined. */
  expression(source: string): Value {
    return execute(
      this,
      this.shared.expression(source),
      ([value = null]) => value,
      () => [],
    );
  }

  evaluate(expression: string, variables: ReadonlyMap<string, Value>): Value {
    // The text may have come from a host, and then must not reach the controller's files and programs.
    if (!this.trusted && namesLookup(parseExpression(expression)))
      throw fault(`The expression '${expression}' uses a lookup, and its task's terms are not all the playbook's own`);
    const inner = new Evaluation(this.shared, this.session, withValues(this.scope, variables));
    const result = this.deeper(() =>
      this.environment.dialect.strictConditions ? inner.expression(expression) : inner.render(`{{ ${expression} }}`),
    );
    this.absorb(inner);
    return result;
  }

  renderFile(path: string, request: FileRequest): Value {
    const source = this.door.readText(path);
    if (isPassedOn(source, request, this.environment.dialect)) return source;
    const template = this.shared.file(path, source, syntaxOf(request));
    const inner = new Evaluation(this.shared, this.session, fileScope(this, this.door, path, request));
    const folders = (): string[] =>
      request.isLookup
        ? [dirname(path), ...withSubfolder(searchFolders(this), 'templates')]
        : withSubfolder([...searchFolders(this), dirname(path)], 'templates');
    // From 2.19 a file is rendered as any template is. Before that it gives text, whatever `jinja2_native` says.
    const ownJoin = request.readsBack ? JOINS.containers : joinAsText;
    const join = this.environment.dialect.readsBack === 'nothing' ? JOINS.nothing : ownJoin;
    const sole = request.isLookup ? inner.soleNumberOrNone(template) : undefined;
    const result = sole === undefined ? this.deeper(() => execute(inner, template, join, folders)) : sole;
    this.absorb(inner);
    return result;
  }

  renderText(source: string, { syntax, folders, keepsNewlines, readsBack }: TextOptions): Value {
    const { dialect } = this.environment;
    const compiled = this.shared.text(source, { ...FILE_SYNTAX, ...syntax });
    if (readsBack && keepsNewlines && compiled.soleName !== undefined && !syntax.variableStart)
      return this.inline(source);
    const template = keepsNewlines ? compiled : { ...compiled, trailingNewlines: 0 };
    const join = dialect.readsBack === 'containers' && !readsBack ? joinAsText : JOINS[dialect.readsBack];
    return this.deeper(() => execute(this, template, join, () => folders ?? [baseFolder(this)]));
  }

  findTemplate(name: string, folders: readonly string[], syntax: Syntax): Template | undefined {
    // Jinja's loader stays inside its folders.
    if (name.split('/').includes('..')) return undefined;
    const path = folders.map((folder) => join(folder, name)).find((each) => this.door.stat(each)?.isFile());
    // Jinja reads this file by itself, without what Ansible first does to the text that it is given.
    const plain = { ...syntax, readsHeader: false, literalBackslashes: false };
    return path === undefined ? undefined : this.shared.file(path, this.door.readText(path), plain);
  }

  deeper<T>(work: () => T): T {
    return this.session.within(undefined, this.scope, work);
  }

  plugin(kind: PluginKind, name: string): Plugin {
    return this.shared.registry.get(this, kind, name);
  }

  hasPlugin(kind: PluginKind, name: string): boolean {
    return findPlugin(this, kind, name) !== undefined;
  }

  get outside(): Outside {
    if (this.session.isSealed) throw new Unknown({ title: 'a lookup' });
    return this.door;
  }

  private get door(): Outside {
    return new Outside(this.shared.environment, (key, produce) => {
      this.volatile = true;
      return this.session.once(key, produce);
    });
  }

  finishSearch(search: Search): Match[] {
    return this.session.searches.finish(search);
  }

  library<T>(name: string, load: () => Eventually<T>): T {
    return this.shared.libraries.get(name, load);
  }

  markVolatile(): void {
    this.volatile = true;
  }

  distrust(): void {
    this.trusted = false;
  }
}
