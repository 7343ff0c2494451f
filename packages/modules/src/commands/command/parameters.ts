import type { ParamsOf } from '@understudy/core';

/** What `command` and `shell` both take. */
export const COMMAND_PARAMETERS = {
  _raw_params: { type: 'string', description: 'The command, as free-form text.' },
  cmd: { type: 'string', description: 'The command.' },
  argv: { type: 'array', items: { type: 'string' }, description: 'The command as a list of words, in place of text.' },
  chdir: { type: 'string', format: 'path', description: 'The folder to run it in.' },
  creates: { type: 'string', format: 'path', description: 'Do not run it if anything matches this path or pattern.' },
  removes: { type: 'string', format: 'path', description: 'Run it only if something matches this path or pattern.' },
  executable: { type: 'string', description: 'For `shell`: the shell to use. `command` warns, and does without.' },
  stdin: { type: 'string', description: 'Its standard input.' },
  stdin_add_newline: { type: 'boolean', default: true, description: 'End `stdin` with a line feed.' },
  strip_empty_ends: { type: 'boolean', default: true, description: 'Cut line ends from the end of each output.' },
} as const;

export type CommandParams = ParamsOf<{ properties: typeof COMMAND_PARAMETERS }>;

export const COMMAND_RETURNS = {
  cmd: 'The command.',
  rc: 'The exit code, or minus the number of the signal that ended it.',
  stdout: 'Its output.',
  stderr: 'Its error output.',
  start: "When it started, by the controller's clock.",
  end: 'When it ended.',
  delta: 'How long it took.',
} as const;
