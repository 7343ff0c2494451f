import type { CommandResult, Host } from '../connection/host.ts';

/** How something that is no file stands, such as `{ state: 'running' }` for a service. */
export type Fields = Readonly<Record<string, string>>;

/** A change to a package, a service, an account or the like. A side is undefined where the thing does not exist. */
export interface Declaration {
  readonly kind: string;
  readonly name: string;
  readonly before: Fields | undefined;
  readonly after: Fields | undefined;
  /** The fields whose values are never shown. */
  readonly secretFields?: readonly string[] | undefined;
}

/** What a plan has declared on one machine. Of several changes to one thing it keeps the first `before`. */
export interface Declarations {
  /** Undefined while the host's own state holds. If another step may have changed it, the task depends on that. */
  find(kind: string, name: string): Declaration | undefined;
  /** Those that are known. */
  all(kind: string): Declaration[];
  declare(declaration: Declaration): void;
}

/** A module's call of a tool, in a plan. */
export interface ToolCall {
  readonly args: readonly string[];
  readonly stdin: string;
  /** The host as the plan would leave it so far. What is written here goes to the overlay. */
  readonly host: Host;
  readonly declared: Declarations;
  /** Runs a command that only reads, on the host as it really is. */
  ask(argv: readonly string[]): Promise<CommandResult>;
  /** Whether the plan has written, changed or removed what a path leads to. */
  isPlanned(path: string): Promise<boolean>;
  /** The tool rewrites these files in a way that the model leaves out, so a task that reads one depends on this one. */
  rewrites(...paths: string[]): Promise<void>;
  /** The tool starts programs that may change anything, as a package's scripts may. */
  startsPrograms(): void;
  restarts(service: string, verb: 'restart' | 'reload'): void;
}

/**
 * Stands in for a tool, such as `systemctl`, while a run is planned. It declares what a command would change, and answers
 * questions as the tool would after those changes. Undefined leaves a question to the real tool, and has a change listed as
 * a command that would run.
 */
export type ToolModel = (call: ToolCall) => Promise<CommandResult | undefined>;

/** By the names of their programs. */
export type ToolModels = Readonly<Record<string, ToolModel>>;
