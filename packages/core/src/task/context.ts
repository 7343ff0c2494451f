import type { Lease, LeaseOptions } from '../connection/api.ts';
import type { ConnectionSettings } from '../connection/settings.ts';
import type { Module } from '../module/define.ts';
import { type Binding, type Scope, ScopeDirectory } from '../template/api.ts';
import { constant } from '../template/bindings.ts';
import type { Dict } from '../values/value.ts';
import { type Layer, Stack } from '../variables/layers.ts';
import { ConnectionVariables } from './connection-variables.ts';
import type { Effect } from './effects.ts';
import type { HostEvent } from './events.ts';
import type { TaskInputs } from './inputs.ts';
import { KeywordReader } from './keyword-reader.ts';

/** What the steps of a task work with: its inputs, and what it has found out so far. */
export interface TaskContext {
  readonly inputs: TaskInputs;
  /** The host's variables, under `own`. */
  readonly scope: Stack;
  /** What only this task sees: its item, its registered result, the facts of its earlier items. */
  readonly own: Map<string, Binding>;
  readonly keywords: KeywordReader;
  /** Set once `delegate_to` has been read, if it names a host. */
  readonly delegate?: Target | undefined;
  /** Set in a loop. Elsewhere the key is there all the same, so that an item's copy has the same shape. */
  readonly loop: LoopSoFar | undefined;
}

export interface LoopSoFar {
  readonly earlierEffects: readonly Effect[];
  readonly earlierResults: readonly Dict[];
  /** How an item gets its host, where items may overlap. */
  readonly lease: Leasing | undefined;
}

export type Leasing = (module: Module, settings: ConnectionSettings, options: LeaseOptions) => Lease;

/** The host that a task acts on. */
export interface Target {
  readonly name: string;
  /** A delegate as the task names it, which may be another name for the controller. */
  readonly label?: string;
  readonly scope: Stack;
}

/** For a delegated task, the variables of the connection describe the delegate. */
export function createContext(inputs: TaskInputs, own = new Map<string, Binding>(), delegate?: Target): TaskContext {
  const { task, host, variables, services } = inputs;
  const connected = {
    name: delegate?.name ?? host,
    variables: delegate?.scope ?? variables,
    isDelegate: Boolean(delegate),
  };
  const connection = new ConnectionVariables(connected, task, services.settings);
  const scope = new Stack([connection, ...(delegate ? [delegatedVars(delegate)] : []), variables, own], 'replace');
  return {
    inputs,
    scope,
    own,
    delegate,
    keywords: new KeywordReader(task.inherited.keywords, scope, services.templar),
    loop: undefined,
  };
}

function delegatedVars({ name, scope }: Target): Layer {
  const scopeOf = (host: string): Scope | undefined => (host === name ? scope : undefined);
  return new Map([['ansible_delegated_vars', constant(new ScopeDirectory(() => [name], scopeOf))]]);
}

/** A context with other variables or services, at the same place in its loop. */
export function inPlaceOf({ loop }: TaskContext, other: TaskContext): TaskContext {
  return { ...other, loop };
}

/** The delegate, or else the task's own host. */
export function targetOf({ delegate, inputs, scope }: TaskContext): Target {
  return delegate ?? { name: inputs.host, scope };
}

export async function isNoLog({ keywords, inputs }: TaskContext): Promise<boolean> {
  return (await keywords.boolean('no_log')) ?? inputs.services.settings.get('DEFAULT_NO_LOG');
}

export function hostEventOf({ inputs, delegate }: TaskContext): HostEvent {
  return { task: inputs.info, host: inputs.host, delegate: delegate?.label };
}
