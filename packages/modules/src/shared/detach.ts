import type { Host } from '@understudy/core';
import { runChecked } from './commands.ts';

/** In a session of its own a program outlives the connection, and can be killed with all its children. */
const LAUNCH = `trap '' HUP
if command -v setsid >/dev/null; then setsid "$@" & else set -m; "$@" & fi </dev/null >/dev/null 2>&1`;

/** Starts a program that goes on without us. */
export async function detach(host: Host, argv: readonly string[]): Promise<void> {
  await runChecked(host, ['/bin/sh', '-c', LAUNCH, 'sh', ...argv]);
}
