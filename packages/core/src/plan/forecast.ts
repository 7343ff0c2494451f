import type { Cause } from '../errors/unknown.ts';
import type { Value } from '../values/value.ts';
import type { Declared } from './machine.ts';
import type { Author, Inode } from './overlay/overlay.ts';

/** What a plan has found. It still holds secrets: whoever shows it hides `secrets`, and what is discreet. */
export interface Forecast {
  readonly status: 'ok' | 'failed' | 'unreachable' | 'interrupted';
  readonly machines: readonly MachineForecast[];
  /** In the order of their tasks. */
  readonly notes: readonly Note[];
  readonly secrets: ReadonlySet<string>;
  /** Some step may change more than the plan knows. */
  readonly isInDoubt: boolean;
  /** Set if a play's own keywords need an unknown, so that the plan ends there. */
  readonly cutShortBy?: Cause | undefined;
}

export interface MachineForecast {
  readonly name: string;
  /** By path. A file that would be changed and then changed back is among them too. */
  readonly files: ReadonlyMap<string, FileForecast>;
  readonly declared: readonly Declared[];
}

export interface FileForecast {
  readonly before: Inode | undefined;
  readonly after: Inode | undefined;
  readonly author: Author;
  /** Another step may change it too. */
  readonly dependsOn?: Cause | undefined;
}

/** What a task would do beyond changing files and declared state, or what stands in its way. */
export interface Note {
  readonly kind: NoteKind;
  readonly host: string;
  readonly task: Author;
  /** The text of commands, a service's name, what may change, or why a task fails. */
  readonly lines: readonly string[];
  /** All else that decides what the task does, such as its other arguments. It is compared, and never shown. */
  readonly inputs?: string | undefined;
  /** The `diff` that a module gave in check mode. */
  readonly diff?: Value | undefined;
  readonly dependsOn?: Cause | undefined;
}

export type NoteKind =
  | 'restart'
  | 'reload'
  | 'handler'
  /** A command, or a module that cannot be asked. */
  | 'would run'
  /** A module says so in check mode. Later tasks do not see its change. */
  | 'would change'
  /** A harmless task that the plan was allowed to run has changed something. */
  | 'has run'
  /** Whether it runs, or with what, is unknown. */
  | 'depends'
  /** The same, but nothing hangs on it beyond its own result or variables. */
  | 'depends quietly'
  /** It fails on the hosts as the plan knows them, which an earlier step may have changed. */
  | 'may fail'
  | 'would fail'
  | 'unreachable';
