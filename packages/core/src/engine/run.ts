import { setMaxListeners } from 'node:events';
import type { Connections } from '../connection/api.ts';
import { createConnections } from '../connection/connections.ts';
import type { InventoryEffect } from '../task/effects.ts';
import type { TaskServices } from '../task/inputs.ts';
import { Jobs } from '../task/jobs.ts';
import type { Interceptor } from './interceptor.ts';
import { wouldChangeInventory } from './inventory-effects.ts';
import type { PlaybookOptions } from './options.ts';
import type { Project } from './project.ts';
import { Stats } from './stats.ts';

/** The state that lasts from the first play to the last. */
export class Run {
  readonly stats = new Stats();
  readonly signal: AbortSignal;
  readonly services: TaskServices;
  /** Hosts that take no part in later plays, by name. */
  readonly failed = new Set<string>();
  readonly unreachable = new Set<string>();
  /** What add_host and group_by did, to be done again when the inventory is refreshed. */
  readonly inventoryEffects: InventoryEffect[] = [];
  /** `--start-at-task`, until that task is found. */
  startAtTask: string | undefined;
  /** `--step`, until the user says to continue. */
  isStepping: boolean;
  /** Until the first playbook is loaded, whose roles may bring some. */
  awaitsCallbacks: boolean;
  private readonly connections: Connections;
  private tasksStarted = 0;

  constructor(
    readonly project: Project,
    readonly options: PlaybookOptions,
    readonly interceptor: Interceptor,
  ) {
    const { terminal, signal = new AbortController().signal } = options;
    const { settings, templar, modules, collections, files, vault, era, emit, warn } = project;
    // Every running task listens to it.
    setMaxListeners(0, signal);
    this.signal = signal;
    this.startAtTask = options.startAtTask;
    this.isStepping = options.step ?? false;
    this.awaitsCallbacks = !options.skipsCallbacks;
    this.connections = createConnections({
      environment: settings.environment,
      ask: terminal && (async (question, how) => (await terminal.ask(question, how)) ?? ''),
      debug: (address, message) => project.say(`<${address}> ${message}`, 3),
      warn,
      onRoundTrip: (address) => project.say(`<${address}> round trip`, 4),
    });
    this.services = {
      ...{ settings, templar, modules, collections, files, vault, options, signal, emit, warn },
      dialect: era.dialect,
      connections: this.connections,
      jobs: new Jobs(),
      wouldChangeInventory: (effect, earlier) => wouldChangeInventory(project.inventory, effect, earlier),
      say: (text) => project.say(text),
    };
  }

  nextTaskId(): number {
    return ++this.tasksStarted;
  }

  /** How many hosts have dropped out. */
  get losses(): number {
    return this.failed.size + this.unreachable.size;
  }

  async close(): Promise<void> {
    await this.services.jobs.finish(this.services.say);
    await this.project.extensions.close();
    await this.connections.close();
  }
}
