import { realpathSync } from 'node:fs';
import { basename, dirname, join, normalize } from 'node:path';
import type { Cause } from '../errors/unknown.ts';
import { fnmatch, hasWildcard } from '../values/fnmatch.ts';
import type { Overlay } from './overlay/overlay.ts';

/** The step that would have changed what the controller's own code finds at a path, or by a pattern. */
export function plannedOnController(overlay: Overlay, given: string): Cause | undefined {
  if (overlay.isEmpty || given === '') return undefined;
  const path = resolved(normalize(given));
  const matches = hasWildcard(path) ? overlay.below('/').filter((each) => fnmatch(each, path)) : [];
  for (const each of [path, ...matches, ...foldersAbove(path)])
    if (isReplaced(overlay, each)) return overlay.causeAt(each);
  return undefined;
}

/** The step that would have written a file, or into a folder, that is looked for along a search path. */
export function plannedByName(overlay: Overlay, name: string): Cause | undefined {
  const end = join('/', name.replace(/^(\.{1,2}\/|~\/)+|\/+$/g, ''));
  const path = overlay.below('/').find((each) => each.endsWith(end));
  return path === undefined ? undefined : overlay.causeAt(path);
}

export function plannedInside(overlay: Overlay, folder: string): Cause | undefined {
  const path = overlay.below(resolved(folder)).find((each) => isReplaced(overlay, each));
  return path === undefined ? undefined : overlay.causeAt(path);
}

/** Another mode or owner changes nothing that is read. */
function isReplaced(overlay: Overlay, path: string): boolean {
  const planned = overlay.paths.get(path);
  if (overlay.unknowns.has(path) || !planned) return overlay.unknowns.has(path);
  const [before, after] = [planned.original, overlay.inodeOf(planned)];
  const isSameContent = before?.content?.digests.sha1 === after?.content?.digests.sha1;
  return before?.type !== after?.type || before?.linkTarget !== after?.linkTarget || !isSameContent;
}

function foldersAbove(path: string): string[] {
  return dirname(path) === path ? [] : [dirname(path), ...foldersAbove(dirname(path))];
}

/** As far as it exists. */
function resolved(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(resolved(dirname(path)), basename(path));
  }
}
