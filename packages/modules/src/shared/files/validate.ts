import {
  type CommandResult,
  type FileAttributes,
  type FileContent,
  type Host,
  ModuleFailure,
  shlexSplit,
} from '@understudy/core';
import { failWith } from '../commands.ts';

/** A user's check of new content. */
export interface Validation {
  /** `%s` stands for the path of the content. */
  readonly command: string;
  /** The failure when the command refuses. Modules word it differently. */
  readonly refusal: (result: CommandResult) => ModuleFailure;
}

/** A validation as `copy` and `template` report it. */
export function copyValidation(command: string | undefined): Validation | undefined {
  if (!command) return undefined;
  const refusal = ({ rc, stdout, stderr }: CommandResult): ModuleFailure =>
    new ModuleFailure('failed to validate', { exit_status: rc, stdout, stderr });
  return { command, refusal };
}

/** A validation as the modules that edit text report it. */
export function editValidation(command: string | undefined): Validation | undefined {
  if (!command) return undefined;
  return { command, refusal: ({ rc, stderr }) => new ModuleFailure(`failed to validate: rc:${rc} error:${stderr}`) };
}

/** Puts content in a private folder and has the command judge it. Returns its path there, and what the command said. */
export async function validated(
  host: Host,
  content: FileContent,
  attributes: FileAttributes,
  validation: Validation,
): Promise<{ readonly path: string; readonly result: CommandResult }> {
  const path = `${await host.scratch()}/source`;
  await host.writeFile(path, content, attributes);
  return { path, result: await validate(host, path, validation) };
}

/** Has the command judge what is at a path, and fails if it refuses. */
export async function validate(host: Host, path: string, { command, refusal }: Validation): Promise<CommandResult> {
  if (!command.includes('%s')) throw new ModuleFailure(`validate must contain %s: ${command}`);
  const line = command.replace(/%[s%]/g, (mark) => (mark === '%s' ? path : '%'));
  const argv = await Promise.all(shlexSplit(line).map((word) => host.expandPath(word)));
  const result = await host
    .run(argv, { isolated: true })
    .catch(failWith(({ message, errno }) => new ModuleFailure(message, { rc: errno, cmd: line })));
  if (result.rc !== 0) throw refusal(result);
  return result;
}
