import type { CommandResult } from '@understudy/core';

// What the models of tools give in a plan, in the place of the tools' own output.

export function succeeds(stdout = ''): CommandResult {
  return { rc: 0, stdout, stderr: '' };
}

export function fails(rc: number, complaint = ''): CommandResult {
  return { rc, stdout: '', stderr: complaint && `${complaint}\n` };
}

export function asLines(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}
