import type { CommandResult, Host } from '@understudy/core';
import { runTool } from './commands.ts';

/** Runs ssh-keygen with a passphrase, which is in no command line: without a terminal or a display, it reads its input. */
export function keygenWithPassphrase(
  host: Host,
  args: readonly string[],
  passphrase: string,
  readOnly = false,
): Promise<CommandResult> {
  const unset = ['DISPLAY', 'WAYLAND_DISPLAY', 'SSH_ASKPASS_REQUIRE'].flatMap((name) => ['-u', name]);
  return runTool(host, ['env', ...unset, 'setsid', 'ssh-keygen', ...args], {
    stdin: `${passphrase}\n${passphrase}\n`,
    readOnly,
  });
}
