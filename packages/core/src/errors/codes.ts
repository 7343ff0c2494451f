/** What went wrong, in the terms that decide the exit code and how a task ends. */
export type ErrorCode =
  /** Bad command-line arguments or settings. */
  | 'usage'
  /** A playbook, role, inventory or variables file that cannot be understood. */
  | 'parse'
  /** A template or expression that is broken, or failed while it ran. */
  | 'template'
  /** A template needed a variable that has no value. */
  | 'undefined'
  | 'vault'
  /** The host cannot be reached, or the connection to it was lost. */
  | 'unreachable'
  /** sudo or su refused. */
  | 'become'
  /** Something that Ansible can do and Understudy refuses by name. */
  | 'unsupported'
  /** Input beyond one of the documented limits. */
  | 'limit'
  /** Anything else. Its subcode tells the cause. */
  | 'failed';

/** Causes that a caller may want to tell apart, each with the code that it belongs to. */
export const SUBCODES = {
  /** A playbook, or a file of tasks, variables or hosts, is not on the controller. */
  'file-not-found': 'failed',
  /** It is there, and cannot be read. */
  'file-unreadable': 'failed',
  'role-not-found': 'failed',
  'module-not-found': 'failed',
  /** A task names a module that does not exist. */
  'unknown-module': 'parse',
  /** A collection says that it has removed a module or plugin, or its routing leads nowhere. */
  'plugin-removed': 'failed',
  /** Up to 2.18, Ansible does not expect this of a template, and so fails only the loop item that met it. */
  'python-exception': 'template',
  'handler-not-found': 'failed',
  'variable-not-found': 'failed',
  /** A pattern or a limit names no host. */
  'host-not-found': 'failed',
  /** No source of the inventory could be read. */
  'bad-inventory': 'failed',
  /** A task or a role asks for what cannot be done, such as a `meta` action that does not exist. */
  'bad-task': 'failed',
  /** A user's own module, plugin or reporter cannot be loaded. */
  'bad-plugin': 'failed',
  /** A module gave up without a result, so `failed_when` and `until` have no say. */
  'task-aborted': 'failed',
  /** A callback plugin asked for the run to end. */
  'stopped-by-plugin': 'failed',
  /** A task's `timeout`, or its `async` limit, ran out. */
  timeout: 'failed',
  'nothing-to-resume': 'failed',
  /** Going on could repeat or skip a step, or undo a later run. */
  'unsafe-to-resume': 'failed',
  /** A step may or may not have taken effect, and the user has not said what to do. */
  'step-in-flight': 'usage',
  /** The run that the journal belongs to is still alive. */
  'run-in-progress': 'failed',
  'journal-unreadable': 'failed',
  /** Planning again does not give the plan that was saved. */
  'plan-outdated': 'failed',
} as const satisfies Record<string, ErrorCode>;

export type ErrorSubcode = keyof typeof SUBCODES;

export function isSubcode(code: ErrorCode | ErrorSubcode): code is ErrorSubcode {
  return Object.hasOwn(SUBCODES, code);
}
