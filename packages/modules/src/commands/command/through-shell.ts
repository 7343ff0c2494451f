import { type ModuleContext, shellQuote } from '@understudy/core';
import type { Command } from './execute.ts';
import type { CommandParams } from './parameters.ts';

/** The command that gives text to the task's shell. */
export async function throughShell(
  { params, controller }: ModuleContext<CommandParams>,
  given: string | readonly string[],
): Promise<Command> {
  const shell = params.executable || (await controller.connection()).shellExecutable;
  return { shown: given, argv: [shell, '-c', typeof given === 'string' ? given : given.map(shellQuote).join(' ')] };
}
