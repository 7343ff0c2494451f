import { type CommandResult, type Host, hasCode } from '@understudy/core';

/** The path of a program in the first of these folders that has it. */
export async function findIn(host: Host, folders: readonly string[], program: string): Promise<string | undefined> {
  const found = await Promise.all(folders.map((folder) => host.which(`${folder}/${program}`)));
  return found.find((path) => path !== undefined);
}

/** Runs a command that takes the host down. Resolves to its result only if it failed. */
export async function failureToGoDown(host: Host, argv: readonly string[]): Promise<CommandResult | undefined> {
  const ran = await host.run(argv, { isolated: true }).catch((error: unknown) => {
    // The host may be gone before it can answer.
    if (hasCode(error, 'unreachable')) return undefined;
    throw error;
  });
  // So may the command, by the signal that the shutdown sends to everything.
  return ran !== undefined && ran.rc > 0 ? ran : undefined;
}
