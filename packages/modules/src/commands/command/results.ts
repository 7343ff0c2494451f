import { type CommandResult, type HostError, type ModuleResult, shellQuote } from '@understudy/core';

/** The result for a program that could not be started. */
export function cannotStart(argv: readonly string[], error: HostError): ModuleResult {
  const cmd = argv.map(shellQuote).join(' ');
  return { changed: false, failed: true, rc: error.errno, stdout: '', stderr: '', cmd, msg: withBytes(error) };
}

/** Ansible gives Python the path as bytes, and that shows in the message. */
export function withBytes({ errno, reason, path }: HostError): string {
  return `[Errno ${errno}] ${reason}: b'${path}'`;
}

/** The result of `raw` and `script`. */
export function resultOf(ran: CommandResult): ModuleResult {
  return { ...ran, changed: true, ...(ran.rc === 0 ? {} : { failed: true, msg: 'non-zero return code' }) };
}
