import type { Host } from '../connection/host.ts';
import type { Dict } from '../values/value.ts';
import type { Controller } from './controller.ts';
import type { ModuleResult } from './result.ts';
import type { ParametersSchema, ParamsOf } from './schema.ts';

export interface ModuleContext<Params = unknown> {
  readonly params: Params;
  /** The arguments as the task gave them: rendered, but not checked or coerced. */
  readonly args: Dict;
  readonly host: Host;
  readonly controller: Controller;
  /** Report what would change, and change nothing. */
  readonly checkMode: boolean;
  /** The user wants to see `diff` in the result. */
  readonly diffMode: boolean;
  /** Set for a module with `detaches` when the task has `async`: the seconds that its job may take. */
  readonly asyncSeconds: number | undefined;
  /** Aborted by the task's timeout and by Ctrl-C. */
  readonly signal: AbortSignal;
}

export interface ModuleDefinition<Schema extends ParametersSchema = ParametersSchema> {
  /** The full name, such as `ansible.builtin.copy`. */
  readonly name: string;
  readonly aliases?: readonly string[];
  /** One sentence for the reference page. */
  readonly summary: string;
  /** More for that page: limits, differences from Ansible, how it was tested. */
  readonly notes?: readonly string[];
  readonly parameters: Schema;
  /** The keys of its result, each with a description. */
  readonly returns?: Readonly<Record<string, string>>;
  /** Without it, the task is skipped in check mode. */
  readonly supportsCheckMode?: boolean;
  /** Without `supportsCheckMode`: it is skipped even if its arguments are wrong, as Ansible's action plugins are. */
  readonly skipsUnchecked?: boolean;
  /**
   * As in Ansible, a null fails the task where a parameter with a type is required, or has a default or choices. From 2.19 it
   * is the empty text for a string. Without this, a null counts as not given.
   */
  readonly checksNulls?: boolean;
  /**
   * Set for a module that cannot change a host, so that `--resume` may run it again unasked. `controller`: it never
   * uses `host`. `facts`: it only reads, and with `forks` unset it runs on up to 50 hosts at once.
   */
  readonly kind?: 'controller' | 'facts';
  /** @deprecated Use `kind`. */
  readonly reach?: 'controller' | 'facts';
  /**
   * How `understudy plan` treats it. Without this it is asked in check mode, and is listed as one that would run if it has
   * none, or gets to a command without `readOnly` there.
   *
   * - `overlay`: it changes nothing but through `host` and `controller.local`. It is run as for real, with its writes
   *   going to the plan's overlay, and its commands, but for those with `readOnly`, listed and not run.
   * - `reads`: the same, and it changes nothing at all.
   * - `command`: the same as `overlay`, and what it runs is the user's own command.
   * - `dry run`: it is asked in check mode, and the commands that it runs even there change nothing.
   * - `sets`: of the kind `controller`, and it sets the variables that its arguments name.
   * - `waits`: it only waits, and is passed over.
   * - `never`: it may act even in check mode, and is only listed.
   */
  readonly plan?: 'overlay' | 'reads' | 'command' | 'dry run' | 'sets' | 'waits' | 'never';
  /**
   * The items of a loop may run side by side, to share their round trips; each still gets the answers that it would have had
   * in its turn. So until its first change it may be stopped and run again. It must act only through `host`, mark as
   * `readOnly` only what can be run at any time, never wait for something to happen, and set no facts or variables.
   */
  readonly overlaps?: boolean;
  /** It gathers the facts that a play's `environment` may be built from, and so runs without those variables. */
  readonly gathersFacts?: boolean;
  /**
   * How reporters show its results. `message`: only `msg`, at any verbosity, as for `debug`. `output`: ad hoc, as the
   * text that a command printed.
   */
  readonly display?: 'message' | 'output';
  /** It runs once for all the hosts of a batch, as `pause` and `add_host` do. */
  readonly oncePerBatch?: boolean;
  /** False if it needs the run while it works, as for the controller's files. A task with `async` then fails. */
  readonly supportsAsync?: boolean;
  /** Under `async` it detaches on the host by itself. Other modules become jobs on the controller. */
  readonly detaches?: boolean;
  /** Arguments that are conditions or expressions, and so reach it unrendered, as `that` reaches `assert`. */
  readonly unrendered?: readonly string[];
  run(context: ModuleContext<ParamsOf<Schema>>): ModuleResult | Dict | Promise<ModuleResult | Dict>;
}

/** A module of any schema, as the registry holds it. */
export type Module = Omit<ModuleDefinition, 'run'> & {
  run(context: ModuleContext<never>): ModuleResult | Dict | Promise<ModuleResult | Dict>;
};

/** Modules by each of their full names. A module's file loads only when a playbook names it. */
export type ModuleCatalog = Readonly<Record<string, () => Promise<{ readonly default: Module }>>>;

/** Declares a module. The types of `params` follow from the schema. */
export function defineModule<const Schema extends ParametersSchema>(
  definition: ModuleDefinition<Schema>,
): ModuleDefinition<Schema> {
  return definition;
}
