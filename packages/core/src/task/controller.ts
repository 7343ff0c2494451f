import { readFileSync } from 'node:fs';
import type { CommandResult, Host } from '../connection/host.ts';
import { createLocalHost } from '../connection/local/host.ts';
import type { ConnectionSettings } from '../connection/settings.ts';
import { UnderstudyError } from '../errors/error.ts';
import { safeGroupName } from '../inventory/sources/source.ts';
import { namesOf } from '../module/check.ts';
import type { Controller } from '../module/controller.ts';
import type { HasTaskAccess, TaskAccess } from '../module/task-access.ts';
import { collectionsOf, searchPathOf } from '../playbook/inherited.ts';
import type { Binding, TemplateFileOptions } from '../template/api.ts';
import { type Bindings, bindingsOf } from '../template/bindings.ts';
import { type DataObject, toDict } from '../values/data.ts';
import type { Dialect } from '../values/dialect.ts';
import { toStr } from '../values/repr.ts';
import { type Dict, isDict, type Value } from '../values/value.ts';
import { Stack } from '../variables/layers.ts';
import { type CallInProgress, callWith } from './arguments.ts';
import { resolveConnection } from './connection.ts';
import { hostEventOf, type TaskContext, targetOf } from './context.ts';
import { type InventoryEffect, isInventoryEffect } from './effects.ts';
import { findSourceFile, isVaultFile } from './find-source-file.ts';
import type { TaskInputs, TaskServices } from './inputs.ts';
import { OutputMask } from './output-mask.ts';
import { taskAccess } from './task-access.ts';
import { vaultedValues } from './vaulted-values.ts';

/** The run, as one call of a module sees it. */
export class TaskController implements Controller, HasTaskAccess {
  /** What the module has warned of, which a playbook can read in its result. */
  readonly warnings: string[] = [];
  private readonly inputs: TaskInputs;
  private readonly services: TaskServices;

  constructor(
    private readonly context: TaskContext,
    private readonly current: CallInProgress,
  ) {
    this.inputs = context.inputs;
    this.services = context.inputs.services;
  }

  get task(): TaskAccess {
    return taskAccess(this.context, this.current);
  }

  get hostName(): string {
    return this.inputs.host;
  }

  get delegate(): string | undefined {
    return this.context.delegate?.name;
  }

  get taskTitle(): string {
    return this.inputs.info.title;
  }

  get dialect(): Dialect {
    return this.services.dialect;
  }

  get verbosity(): number {
    return this.services.settings.get('DEFAULT_VERBOSITY');
  }

  get noLog(): boolean {
    return this.current.noLog;
  }

  get environment(): Controller['environment'] {
    return this.services.settings.environment;
  }

  get local(): Host {
    const { environment, inputs, services } = this;
    return createLocalHost({ environment, directory: inputs.folder, signal: services.signal });
  }

  get interactive(): boolean {
    return this.services.options.terminal !== undefined;
  }

  get onOutput(): Controller['onOutput'] {
    if (this.noLog || !this.services.options.reportsOutput) return undefined;
    const secrets = vaultedValues(this.services.vault.plaintexts);
    const masks = { stdout: new OutputMask(secrets), stderr: new OutputMask(secrets) };
    return (chunk, stream) =>
      this.services.emit({ type: 'output', ...hostEventOf(this.context), stream, chunk: masks[stream].pass(chunk) });
  }

  setting(name: string): Value | undefined {
    return this.services.settings.lookup(name);
  }

  async variable(name: string): Promise<Value | undefined> {
    return (await this.services.templar.variable(name, this.context.scope))?.value;
  }

  /** As in Ansible, the delegate supplies the text and the task's own host renders it. */
  async connectionVariable(name: string): Promise<Value | undefined> {
    const binding = targetOf(this.context).scope.lookup(name);
    return binding?.trusted
      ? (await this.services.templar.render(binding.value, this.context.scope, binding.origin)).value
      : binding?.value;
  }

  fact(name: string): Value | undefined {
    const facts = targetOf(this.context).scope.lookup('ansible_facts')?.value;
    return isDict(facts) ? facts.get(name) : undefined;
  }

  async evaluate(argument: string, expression: string): Promise<Value> {
    if (!this.isTrusted(argument)) return `{{${expression}}}`;
    return (await this.services.templar.evaluate(expression, this.context.scope, this.inputs.task.origin)).value;
  }

  async condition(argument: string, condition: Value): Promise<boolean> {
    if (typeof condition === 'string' && !this.isTrusted(argument)) {
      throw new UnderstudyError('template', `The text of '${argument}' is marked as unsafe, and cannot be evaluated.`, {
        hint: 'It was built from a result, a fact or a lookup. Name the variable in the expression instead of putting it in braces.',
      });
    }
    return this.services.templar.condition(condition, this.context.scope, this.inputs.task.origin);
  }

  async renderFile(path: string, options?: TemplateFileOptions): Promise<string> {
    return this.services.templar.renderFile(path, this.context.scope, options);
  }

  findFile(folder: string, name: string): string {
    return findSourceFile(folder, name, searchPathOf(this.inputs.task, this.inputs.folder), this.services.settings);
  }

  decryptFile(path: string): Buffer | undefined {
    return isVaultFile(path) ? this.services.vault.decrypt(readFileSync(path), { file: path }) : undefined;
  }

  loadVariables(path: string): Dict {
    return this.services.files.loadVariables(path);
  }

  async callModule(name: string, args: DataObject | Dict, options: { readonly checkMode?: false } = {}): Promise<Dict> {
    return (await this.current.invoke(await callWith(this.context, name, asDict(args)), options.checkMode)).result;
  }

  async parametersOf(name: string): Promise<string[] | undefined> {
    const reference = this.services.modules.resolve(name, collectionsOf(this.inputs.task.inherited));
    const module = await reference?.load().catch(() => undefined);
    return module && [...namesOf(module.parameters).keys()];
  }

  async connection(hostName?: string): Promise<ConnectionSettings> {
    if (hostName === undefined) return resolveConnection(this.context, targetOf(this.context));
    const { variables } = await this.inputs.otherHost(hostName);
    return resolveConnection(this.context, {
      name: hostName,
      scope: new Stack([variables, this.context.own], 'replace'),
    });
  }

  raw(command: string, options?: { readonly executable?: string | undefined }): Promise<CommandResult> {
    return this.current.lease.raw(command, options);
  }

  async reconnect(): Promise<void> {
    await this.services.connections.reset(await this.connection());
  }

  setVariables(variables: DataObject | Dict, { cacheable = false } = {}): void {
    const values = asDict(variables);
    if (cacheable) this.current.effects.push({ kind: 'addFacts', facts: values });
    this.current.effects.push({ kind: 'setVariables', layer: 'setFacts', bindings: this.bind(values) });
  }

  includeVariables(variables: Dict): void {
    const bindings = bindingsOf(variables, this.inputs.task.origin);
    this.current.effects.push({ kind: 'setVariables', layer: 'includeVars', bindings });
  }

  addHost(name: string, groups: readonly string[], variables: Dict): boolean {
    const names = groups.map((group) => safeGroupName(group, this.services));
    return this.changeInventory({ kind: 'addHost', host: name, groups: names, variables: this.bind(variables) });
  }

  addToGroup(group: string, parents: readonly string[]): boolean {
    const [name = group, ...above] = [group, ...parents].map((each) => safeGroupName(each, this.services));
    return this.changeInventory({ kind: 'addToGroup', host: this.hostName, group: name, parents: above });
  }

  setStats(data: Dict, { perHost, aggregate }: { readonly perHost: boolean; readonly aggregate: boolean }): void {
    this.current.effects.push({ kind: 'setStats', owner: perHost ? this.hostName : '_run', data, aggregate });
  }

  async ask(
    question: string,
    options: { readonly echo: boolean; readonly seconds?: number },
  ): Promise<string | undefined> {
    return this.services.options.terminal?.ask(question, { ...options, offersToContinue: true });
  }

  say(message: string): void {
    if (!this.noLog) this.services.say(message);
  }

  warn(message: string): void {
    this.warnings.push(message);
    if (!this.noLog) this.services.warn(message);
  }

  private isTrusted(argument: string): boolean {
    return this.current.call.rendered.get(argument)?.trusted ?? false;
  }

  /** Text is trusted only as the task's argument of that name was. Any other that a module gives may be a host's. */
  private bind(values: Dict): Bindings {
    const { origin } = this.inputs.task;
    const bindingOf = (name: Value, value: Value): Binding => {
      const argument = this.current.call.rendered.get(name);
      if (argument?.value === value) return { value, trusted: argument.trusted, marked: argument.marked, origin };
      return { value, trusted: typeof value === 'boolean' && this.isTrusted(toStr(name)), origin };
    };
    return new Map([...values].map(([name, value]) => [toStr(name), bindingOf(name, value)]));
  }

  private changeInventory(effect: InventoryEffect): boolean {
    const earlier = [...(this.context.loop?.earlierEffects ?? []), ...this.current.effects].filter(isInventoryEffect);
    this.current.effects.push(effect);
    return this.services.wouldChangeInventory(effect, earlier);
  }
}

function asDict(data: DataObject | Dict): Dict {
  return isDict(data) ? data : toDict(data);
}
