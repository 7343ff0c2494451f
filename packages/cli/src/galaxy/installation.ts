import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadYaml, type Settings, type Value } from '@understudy/core';
import type { GalaxyServer } from './server.ts';
import type { Staging } from './staging.ts';

/** What installing roles and installing collections both need. */
export interface Installation {
  readonly settings: Settings;
  readonly staging: Staging;
  /** Replace what was asked for, even if it is there. */
  readonly force: boolean;
  /** And its dependencies too. */
  readonly forceDependencies: boolean;
  readonly withDependencies: boolean;
  servers(chosen?: string): GalaxyServer[];
  say(line: string): void;
  warn(line: string): void;
}

/** The content of the first of these files that the folder has. */
export function readMetadata(folder: string, ...names: string[]): Value | undefined {
  const file = names.map((name) => join(folder, name)).find(existsSync);
  return file === undefined ? undefined : loadYaml(readFileSync(file, 'utf8'), { file });
}
