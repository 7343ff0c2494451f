import type { Collections } from '../config/collections.ts';
import type { DataFiles } from '../config/data-files.ts';
import type { Settings } from '../config/settings.ts';
import type { Connections } from '../connection/api.ts';
import type { invokeModule } from '../module/invoke.ts';
import type { ModuleRegistry } from '../module/registry.ts';
import type { Task } from '../playbook/model.ts';
import type { Templar } from '../template/api.ts';
import type { Dialect } from '../values/dialect.ts';
import type { Layer } from '../variables/layers.ts';
import type { Vault } from '../vault/vault.ts';
import type { InventoryEffect } from './effects.ts';
import type { TaskEvent, TaskInfo } from './events.ts';
import type { Jobs } from './jobs.ts';

/** All that one task on one host depends on. Nothing here lets it change the state of the run. */
export interface TaskInputs {
  readonly task: Task;
  readonly info: TaskInfo;
  /** By its name in the inventory. */
  readonly host: string;
  readonly variables: Layer;
  /** The folder of the play's playbook. */
  readonly folder: string;
  readonly services: TaskServices;
  /** Another host, such as a delegate, with the variables that it would have for this task. */
  otherHost(name: string): Promise<{ readonly name: string; readonly variables: Layer }>;
  /** Called before the task does anything that may change a host. */
  readonly beforeChange?: (() => void) | undefined;
}

/** What all the tasks of a run share. */
export interface TaskServices {
  readonly settings: Settings;
  readonly dialect: Dialect;
  readonly templar: Templar;
  readonly modules: Pick<ModuleRegistry, 'resolve' | 'finalName'>;
  readonly collections: Pick<Collections, 'runtime'>;
  readonly files: Pick<DataFiles, 'loadVariables'>;
  readonly vault: Pick<Vault, 'decrypt' | 'plaintexts'>;
  readonly connections: Pick<Connections, 'lease' | 'reset'>;
  readonly jobs: Jobs;
  /** Takes the place of `invokeModule`, for the task's module and those that it calls. */
  readonly invoke?: typeof invokeModule | undefined;
  readonly options: TaskOptions;
  /** Aborted by Ctrl-C. */
  readonly signal: AbortSignal;
  /** Whether an effect would add anything to the inventory as it will be after the `earlier` ones. */
  wouldChangeInventory(effect: InventoryEffect, earlier: readonly InventoryEffect[]): boolean;
  emit(event: TaskEvent): void;
  say(text: string): void;
  warn(text: string): void;
}

/** The flags of a run that its tasks go by. */
export interface TaskOptions {
  readonly check?: boolean | undefined;
  readonly connectionPassword?: string | undefined;
  readonly becomePassword?: string | undefined;
  /** Emit `output` events while commands run. */
  readonly reportsOutput?: boolean | undefined;
  /** Without one, nothing is asked: prompts take their defaults. */
  readonly terminal?: Terminal | undefined;
}

/** The user at a terminal. */
export interface Terminal {
  /** Reads a line. */
  ask(question: string, options: AskOptions): Promise<string | undefined>;
}

export interface AskOptions {
  readonly echo: boolean;
  /** Wait this long instead of for a line, and resolve to undefined. */
  readonly seconds?: number | undefined;
  /** Ctrl-C offers the choice between going on and aborting, as in `pause`. */
  readonly offersToContinue?: boolean;
}
