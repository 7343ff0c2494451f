import { setMaxListeners } from 'node:events';
import type { Connections } from '../connection/api.ts';
import { createConnections } from '../connection/connections.ts';
import type { Journal } from './journal/journal.ts';
import type { PlaybookOptions } from './options.ts';
import type { Project } from './project.ts';
import { Stats } from './stats.ts';
import { Jobs } from './task/jobs.ts';

/** The state that lasts from the first play to the last. */
export class Run {
  readonly stats = new Stats();
  readonly jobs = new Jobs();
  readonly connections: Connections;
  readonly signal: AbortSignal;
  /** Hosts that take no part in later plays, by name. */
  readonly failed = new Set<string>();
  readonly unreachable = new Set<string>();
  /** What add_host and group_by did, to be done again when the inventory is refreshed. */
  readonly inventoryChanges: (() => void)[] = [];
  /** `--start-at-task`, until that task is found. */
  startAtTask: string | undefined;
  /** `--step`, until the user says to continue. */
  isStepping: boolean;
  private tasksStarted = 0;

  constructor(
    readonly project: Project,
    readonly options: PlaybookOptions,
    readonly journal: Journal | undefined,
  ) {
    const { terminal, signal = new AbortController().signal } = options;
    // Every running task listens to it.
    setMaxListeners(0, signal);
    this.signal = signal;
    this.startAtTask = options.startAtTask;
    this.isStepping = options.step ?? false;
    this.connections = createConnections({
      environment: project.settings.environment,
      ask: terminal && (async (question, how) => (await terminal.ask(question, how)) ?? ''),
      debug: (address, message) => project.say(`<${address}> ${message}`, 3),
      warn: project.warn,
      onRoundTrip: (address) => project.say(`<${address}> round trip`, 4),
    });
  }

  nextTaskId(): number {
    return ++this.tasksStarted;
  }

  isOut(host: string): boolean {
    return this.failed.has(host) || this.unreachable.has(host);
  }
}
