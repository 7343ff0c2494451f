// Work on the files of a whole tree. A process for each would take a host minutes, so these use its `BulkFiles` if it has them.
import { type FileInfo, groupedBy, type Host, type StatOptions, unlessRefused } from '@understudy/core';
import { type AccountContext, planPermissions } from './attributes.ts';
import type { FileParams } from './parameters.ts';

/** The most files, and the most bytes, that are read in one request. */
const READ_FILES = 200;
const READ_BYTES = 4 * 1024 * 1024;

/** Whether the host has such a call, and did the work. If not, the caller goes on file by file. */
export async function succeeds(work: Promise<unknown> | undefined): Promise<boolean> {
  return work !== undefined && (await unlessRefused(work.then(() => true))) === true;
}

/** Undefined for each path that is missing or out of reach. */
export function statEach(
  host: Host,
  paths: readonly string[],
  options?: StatOptions,
): Promise<(FileInfo | undefined)[]> {
  return host.statAll?.(paths, options) ?? Promise.all(paths.map((path) => unlessRefused(host.stat(path, options))));
}

/** The contents of regular files in turn, or undefined for one that cannot be read. Only a few are held at a time. */
export async function* readEach(host: Host, files: readonly FileInfo[]): AsyncGenerator<Buffer | undefined, undefined> {
  for (const paths of readingBatches(files)) {
    const together = paths.length > 1 && host.readFiles ? await unlessRefused(host.readFiles(paths)) : undefined;
    yield* together ?? (await Promise.all(paths.map((path) => unlessRefused(host.readFile(path)))));
  }
}

function* readingBatches(files: readonly FileInfo[]): Generator<string[]> {
  let [batch, bytes]: [string[], number] = [[], 0];
  for (const { path, size } of files) {
    if (batch.length === READ_FILES || bytes + size > READ_BYTES) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(path);
    bytes += size;
  }
  yield batch;
}

/**
 * Gives files the wanted owner, group and mode, with one plan for all that are alike. Tells whether any has changed, or is
 * undefined if they must be seen to one by one.
 */
export async function ensurePermissionsTogether(
  context: AccountContext,
  files: readonly FileInfo[],
  wanted: FileParams,
): Promise<boolean | undefined> {
  const { host, checkMode } = context;
  const kinds = groupedBy(files, ({ type, mode, uid, gid }) => `${type} ${mode} ${uid} ${gid}`);
  const plans = await Promise.all(
    Array.from(kinds.values(), async (alike) => ({
      paths: alike.map(({ path }) => path),
      ...(await planPermissions(context, alike[0], wanted)),
    })),
  );
  const changes = plans.filter(({ changed }) => changed);
  if (checkMode) return changes.length > 0;
  const done = await Promise.all(
    changes.map(({ paths, owner, group, mode }) => succeeds(host.setAttributesOfAll?.(paths, { owner, group, mode }))),
  );
  return done.includes(false) ? undefined : changes.length > 0;
}
