import { type CommandResult, evenInCheckMode, type Host, ModuleFailure } from '@understudy/core';
import { linesOf, PLAIN_LOCALE, READ_ONLY, runChecked, runTool } from '../../shared/commands.ts';

/** The options that make one of LVM's reports easy to read. */
export function columns(...names: string[]): string[] {
  return ['--noheadings', '--separator', ';', '-o', names.join(',')];
}

export function rowsIn({ stdout }: CommandResult): string[][] {
  return linesOf(stdout).map((line) => line.trim().split(';'));
}

export async function report(host: Host, argv: readonly string[]): Promise<string[][]> {
  return rowsIn(await runChecked(host, argv, READ_ONLY));
}

export function lvmFailure(message: string, { rc, stderr }: CommandResult): ModuleFailure {
  return new ModuleFailure(message, { rc, err: stderr });
}

/** Runs a command that changes something, and fails the task with this message if it fails. */
export async function change(host: Host, argv: readonly string[], failure: string): Promise<void> {
  const result = await runTool(evenInCheckMode(host), argv, { environment: PLAIN_LOCALE });
  if (result.rc !== 0) throw lvmFailure(failure, result);
}

/** By the fifth letter of `lv_attr`. */
export function isActive(attributes: string): boolean {
  return attributes[4] === 'a';
}
