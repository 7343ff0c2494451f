import { type CommandResult, ModuleFailure } from '@understudy/core';
import type { FileParams } from '../../shared/files/parameters.ts';

export interface UnpackParams extends FileParams {
  readonly src: string;
  readonly dest: string;
  readonly include: readonly string[];
  readonly exclude: readonly string[];
  readonly extra_opts: readonly string[];
  readonly keep_newer: boolean;
}

/** An archive on the host, as one family of tools handles it. */
export interface Archive {
  /** The name that Ansible's results give to this kind. */
  readonly handler: string;
  /** The members that the task selects, as they are named once unpacked. */
  readonly members: readonly string[];
  /** Whether the destination needs no unpacking; and for a zip file, a line for each member that differs. */
  compare(): Promise<{ readonly isUnpacked: boolean; readonly lines?: readonly string[] }>;
  extract(): Promise<CommandResult & { readonly cmd: readonly string[] }>;
}

export function noHandler(src: string, reason: string): ModuleFailure {
  return new ModuleFailure(
    `Failed to find handler for "${src}". Make sure the required command to extract the file is installed.\n${reason}`,
  );
}
