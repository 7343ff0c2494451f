import type { CommandResult, Host, RunOptions } from '../connection/host.ts';
import type { ConnectionSettings } from '../connection/settings.ts';
import type { TemplateFileOptions } from '../template/api.ts';
import type { DataObject } from '../values/data.ts';
import type { Dialect } from '../values/dialect.ts';
import type { Dict, Value } from '../values/value.ts';

/** The run as most modules need it. */
export interface ControllerBasics {
  /** The task's host, and the one that it is delegated to, by their inventory names. */
  readonly hostName: string;
  readonly delegate: string | undefined;
  /** A rendered variable of the task's host. */
  variable(name: string): Promise<Value | undefined>;
  /** A known fact, such as `pkg_mgr`, of the host that the task acts on: the delegate, if there is one. */
  fact(name: string): Value | undefined;
  /** Finds a file or folder along the task's search path, or fails with the places that it tried. */
  findFile(folder: 'files' | 'templates' | 'vars', name: string): string;
  renderFile(path: string, options?: TemplateFileOptions): Promise<string>;
  /**
   * Runs another module on the same host, with its `module_defaults`. A failure is returned, not thrown.
   * `checkMode: false` has it act even in check mode, for work inside the task's own scratch folder.
   */
  callModule(name: string, args: DataObject | Dict, options?: { readonly checkMode?: false }): Promise<Dict>;
  /**
   * Sets variables of the host for the rest of the run, as set_fact does, if the task succeeds. With `cacheable` they
   * are facts too. Their text is never rendered, unless it is the task's own argument of the same name.
   */
  setVariables(variables: DataObject | Dict, options?: { readonly cacheable?: boolean }): void;
  warn(message: string): void;
}

/** All that Ansible gives to action plugins. What is beyond the basics serves modules such as `pause` and `add_host`. */
export interface Controller extends ControllerBasics {
  /** As the output shows it. */
  readonly taskTitle: string;
  readonly dialect: Dialect;
  readonly verbosity: number;
  /** The task has `no_log`. */
  readonly noLog: boolean;
  /** The controller's environment. */
  readonly environment: Readonly<Record<string, string | undefined>>;
  /** The machine that Understudy runs on, as the user who runs it. */
  readonly local: Host;
  /** A setting by Ansible's name for it, such as `MAX_FILE_SIZE_FOR_DIFF`. */
  setting(name: string): Value | undefined;

  /** A variable that says how to work on the host, such as `ansible_python_interpreter`: the delegate's, if there is one. */
  connectionVariable(name: string): Promise<Value | undefined>;
  /** Evaluates the expression in one of the task's arguments, unless a host had a hand in its text: that stays text. */
  evaluate(argument: string, expression: string): Promise<Value>;
  /** Evaluates a condition in one of them, by the rules of `when`. Text that a host had a hand in is refused. */
  condition(argument: string, condition: Value): Promise<boolean>;

  /** The plain content of a vault file on the controller, or undefined for any other file. */
  decryptFile(path: string): Buffer | undefined;

  /** The variables in a YAML or JSON file on the controller, which may be a vault file. They are not rendered. */
  loadVariables(path: string): Dict;

  /** The parameters that a module takes, aliases included, or undefined if there is no such module. */
  parametersOf(name: string): Promise<string[] | undefined>;

  /** How this task reaches its host; or, given a name, how it would reach that one. */
  connection(hostName?: string): Promise<ConnectionSettings>;
  /** Gives shell text to the login shell, with no framing around it. */
  raw(command: string, options?: { readonly executable?: string | undefined }): Promise<CommandResult>;
  /** Drops the connection. The next call on `host` logs in afresh. */
  reconnect(): Promise<void>;

  // The next four take effect after the task, and only if it succeeds.

  /** Sets them as include_vars does. Their text is rendered when it is used, so none of it may come from a host. */
  includeVariables(variables: Dict): void;

  /** Each returns whether it will change the inventory. */
  addHost(name: string, groups: readonly string[], variables: Dict): boolean;
  addToGroup(group: string, parents: readonly string[]): boolean;

  /** Adds to the statistics that follow the recap, for this host or for the run. */
  setStats(data: Dict, options: { readonly perHost: boolean; readonly aggregate: boolean }): void;

  /** Whether there is a terminal to `ask` on. */
  readonly interactive: boolean;
  /** Reads a line. Resolves to undefined when the time is up, and rejects if the user aborts the run. */
  ask(question: string, options: { readonly echo: boolean; readonly seconds?: number }): Promise<string | undefined>;
  /** Give it to `host.run` for a command whose output the user may want to watch. */
  readonly onOutput: RunOptions['onOutput'];
  /** Prints a line for the user. */
  say(message: string): void;
}
