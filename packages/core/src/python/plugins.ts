import { andThen } from '../concurrency/promises.ts';
import type { Module } from '../module/define.ts';
import type { Eventually, PluginKind, Scope, UserPlugin } from '../template/api.ts';
import type { Value } from '../values/value.ts';
import { actionModule } from './action.ts';
import { dictOf } from './answers/arguments.ts';
import { projectAnswers } from './answers/project.ts';
import { NO_SCOPE, templateAnswers } from './answers/templates.ts';
import { PythonChild } from './child.ts';
import type { Caller } from './exchange.ts';
import type { BridgeServices } from './services.ts';
import { sealed, unsealed } from './wire.ts';

/**
 * How long a template holds up the run for a plugin's reply. One that gives way is replayed from its start, so if it did for each
 * of a thousand quick calls, it would do the work of half a million.
 */
const HOLD_MS = 50;

/** Users' Python filters, tests, lookups and actions, in one child that starts when it is first needed. */
export class PythonPlugins {
  private child: PythonChild | undefined;

  constructor(private readonly services: BridgeServices) {}

  /** Undefined if the file has no filter or test of that name. */
  async plugin(kind: PluginKind, name: string, file: string): Promise<UserPlugin | undefined> {
    const subject = `The ${kind} '${name}' (${file})`;
    const [action, ...lead] = kind === 'lookup' ? ['lookup', file, name] : ['call', kind, file, name];
    const plugin: UserPlugin = (args, keywords, scope) => {
      const given = [[...args], new Map(keywords)].map(sealed);
      return andThen(this.request(action ?? '', [...lead, ...given], this.caller(subject, scope), HOLD_MS), unsealed);
    };
    if (kind === 'lookup') return plugin;
    const defined = await this.request('list', [kind, file], this.caller(`The ${kind} plugin ${file}`, NO_SCOPE));
    const asksForUndefined = dictOf(defined).get(name);
    if (asksForUndefined === undefined) return undefined;
    return Object.assign(plugin, {
      takesUndefined: asksForUndefined === true || !this.services.era.dialect.defersErrors,
    });
  }

  action(name: string, file: string, onRun: () => void): Module {
    return actionModule(file, name, this.services, async (...request) => {
      onRun();
      return this.request(...request);
    });
  }

  /** Only imports a file, of any kind of plugin. Rejects if that fails. */
  async load(kind: string, file: string): Promise<void> {
    await this.request('load', [kind, file], this.caller(`The ${kind} plugin ${file}`, NO_SCOPE));
  }

  async close(): Promise<void> {
    await this.child?.close();
  }

  private caller(subject: string, scope: Scope): Caller {
    const { services } = this;
    const answers = { ...projectAnswers(services), ...templateAnswers(services.templar, scope, services.era.dialect) };
    return { subject, answers };
  }

  private request(action: string, args: readonly Value[], caller: Caller, holdMs?: number): Eventually<Value> {
    // A plugin that took Python down with it does not fail the others.
    if (!this.child || this.child.hasEnded) this.child = new PythonChild(this.services);
    return this.child.request(action, args, caller, holdMs);
  }
}
