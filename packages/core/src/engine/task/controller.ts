import { readFileSync } from 'node:fs';
import type { Lease } from '../../connection/api.ts';
import type { CommandResult, Host } from '../../connection/host.ts';
import { createLocalHost } from '../../connection/local/host.ts';
import type { ConnectionSettings } from '../../connection/settings.ts';
import { UnderstudyError } from '../../errors/error.ts';
import { safeGroupName } from '../../inventory/sources/source.ts';
import { namesOf } from '../../module/check.ts';
import type { Controller } from '../../module/controller.ts';
import { collectionsOf, searchPathOf } from '../../playbook/inherited.ts';
import type { TemplateFileOptions } from '../../template/api.ts';
import { type DataObject, toDict } from '../../values/data.ts';
import type { Dialect } from '../../values/dialect.ts';
import { toStr } from '../../values/repr.ts';
import { type Dict, isDict, type Value } from '../../values/value.ts';
import { applyEffect, type Effect } from '../effects.ts';
import type { Project } from '../project.ts';
import { type Call, callWith } from './arguments.ts';
import { resolveConnection } from './connection.ts';
import type { ItemContext } from './context.ts';
import { findTaskResource, isVaultFile } from './resources.ts';

/** The run, as one call of a module sees it. */
export class TaskController implements Controller {
  /** What the module has warned of, which a playbook can read in its result. */
  readonly warnings: string[] = [];
  private readonly project: Project;

  constructor(
    private readonly item: ItemContext,
    private readonly call: Call,
    private readonly lease: Lease,
    private readonly invoke: (call: Call, checkMode?: boolean) => Promise<Dict>,
  ) {
    this.project = item.batch.project;
  }

  get hostName(): string {
    return this.item.host.name;
  }

  get delegate(): string | undefined {
    return this.item.delegate;
  }

  get taskTitle(): string {
    return this.item.info.title;
  }

  get dialect(): Dialect {
    return this.project.era.dialect;
  }

  get verbosity(): number {
    return this.project.settings.get('DEFAULT_VERBOSITY');
  }

  get noLog(): boolean {
    return this.item.noLog;
  }

  get environment(): Controller['environment'] {
    return this.project.settings.environment;
  }

  get local(): Host {
    return createLocalHost({
      environment: this.environment,
      directory: this.item.batch.prepared.play.folder,
      signal: this.item.batch.run.signal,
    });
  }

  get interactive(): boolean {
    return this.project.options.terminal !== undefined;
  }

  get onOutput(): Controller['onOutput'] {
    const { batch, info, host, delegate, noLog } = this.item;
    if (noLog || !batch.run.options.reportsOutput) return undefined;
    return (chunk, stream) =>
      this.project.emit({ type: 'output', task: info, host: host.name, delegate, stream, chunk });
  }

  setting(name: string): Value | undefined {
    return this.project.settings.lookup(name);
  }

  async variable(name: string): Promise<Value | undefined> {
    return (await this.project.templar.variable(name, this.item.scope))?.value;
  }

  /** As in Ansible, the delegate supplies the text and the task's own host renders it. */
  async connectionVariable(name: string): Promise<Value | undefined> {
    const { target, scope } = this.item;
    const binding = target.scope.lookup(name);
    return binding?.trusted
      ? (await this.project.templar.render(binding.value, scope, binding.origin)).value
      : binding?.value;
  }

  fact(name: string): Value | undefined {
    const facts = this.item.target.scope.lookup('ansible_facts')?.value;
    return isDict(facts) ? facts.get(name) : undefined;
  }

  async evaluate(argument: string, expression: string): Promise<Value> {
    if (!this.call.trusted.has(argument)) return `{{${expression}}}`;
    return (await this.project.templar.evaluate(expression, this.item.scope, this.item.task.origin)).value;
  }

  async condition(argument: string, condition: Value): Promise<boolean> {
    if (typeof condition === 'string') this.requireTrust(argument);
    return this.project.templar.condition(condition, this.item.scope, this.item.task.origin);
  }

  async renderFile(path: string, options?: TemplateFileOptions): Promise<string> {
    return this.project.templar.renderFile(path, this.item.scope, options);
  }

  findFile(folder: string, name: string): string {
    return findTaskResource(
      folder,
      name,
      searchPathOf(this.item.task, this.item.batch.prepared.play.folder),
      this.project.settings,
    );
  }

  decryptFile(path: string): Buffer | undefined {
    return isVaultFile(path) ? this.project.vault.decrypt(readFileSync(path), { file: path }) : undefined;
  }

  loadVariables(path: string): Dict {
    return this.project.files.loadVariables(path);
  }

  async callModule(name: string, args: DataObject | Dict, options: { readonly checkMode?: false } = {}): Promise<Dict> {
    return this.invoke(await callWith(this.item, name, isDict(args) ? args : toDict(args)), options.checkMode);
  }

  async parametersOf(name: string): Promise<string[] | undefined> {
    const reference = this.project.modules.resolve(name, collectionsOf(this.item.task.inherited));
    const module = await reference?.load().catch(() => undefined);
    return module && [...namesOf(module.parameters).keys()];
  }

  async connection(hostName?: string): Promise<ConnectionSettings> {
    const { batch, task, scope, target } = this.item;
    if (hostName === undefined) return resolveConnection(batch.run, task, scope, target);
    const host = this.project.inventory.findOrOutsider(hostName);
    return resolveConnection(batch.run, task, scope, {
      name: hostName,
      scope: (await batch.scope(host, task)).with(this.item.own),
    });
  }

  raw(command: string, options?: { readonly executable?: string | undefined }): Promise<CommandResult> {
    return this.lease.raw(command, options);
  }

  async reconnect(): Promise<void> {
    await this.item.batch.run.connections.reset(await this.connection());
  }

  addHost(name: string, groups: readonly string[], variables: Dict): boolean {
    const { origin } = this.item.task;
    const bindings = new Map(
      [...variables].map(([key, value]) => [toStr(key), { value, trusted: this.call.trusted.has(toStr(key)), origin }]),
    );
    const names = groups.map((group) => safeGroupName(group, this.project));
    return this.apply({ kind: 'addHost', host: name, groups: names, variables: bindings });
  }

  addToGroup(group: string, parents: readonly string[]): boolean {
    const [name = group, ...above] = [group, ...parents].map((each) => safeGroupName(each, this.project));
    return this.apply({ kind: 'addToGroup', host: this.hostName, group: name, parents: above });
  }

  setStats(data: Dict, { perHost, aggregate }: { readonly perHost: boolean; readonly aggregate: boolean }): void {
    this.apply({ kind: 'setStats', owner: perHost ? this.hostName : '_run', data, aggregate });
  }

  async ask(
    question: string,
    options: { readonly echo: boolean; readonly seconds?: number },
  ): Promise<string | undefined> {
    return this.project.options.terminal?.ask(question, { ...options, offersToContinue: true });
  }

  say(message: string): void {
    if (!this.item.noLog) this.project.say(message);
  }

  warn(message: string): void {
    this.warnings.push(message);
    if (!this.item.noLog) this.project.warn(message);
  }

  private requireTrust(argument: string): void {
    if (this.call.trusted.has(argument)) return;
    throw new UnderstudyError('template', `The text of '${argument}' is marked as unsafe, and cannot be evaluated.`, {
      hint: 'It was built from a result, a fact or a lookup. Name the variable in the expression instead of putting it in braces.',
    });
  }

  private apply(effect: Effect): boolean {
    this.item.effects.push(effect);
    return applyEffect(this.item.batch, effect);
  }
}
