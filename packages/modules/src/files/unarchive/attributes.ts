import { type FileInfo, type Host, HostError, type Identity, joinPath } from '@understudy/core';
import { withBytes } from '../../shared/commands.ts';
import type { ManagedFiles } from '../../shared/files/managed-files.ts';
import { statEach } from '../../shared/files/many-files.ts';
import { resolveMode } from '../../shared/files/mode.ts';
import { withoutEndSlash } from '../../shared/paths.ts';
import type { Archive, UnpackParams } from './archive.ts';

/** The bit that lets a folder's owner enter it. */
const OWNER_SEARCH = 0o100;

interface Settled {
  readonly changed: boolean;
  /** Why it stopped at a member. */
  readonly refusal?: string | undefined;
}

/** Gives the task's attributes to each member, and to the top folders that the archive only implies. */
export async function setAttributes(files: ManagedFiles, { members }: Archive, params: UnpackParams): Promise<Settled> {
  const { mode, owner, group, attributes, seuser, serole, setype, selevel } = params;
  if ((mode ?? owner ?? group ?? attributes ?? seuser ?? serole ?? setype ?? selevel) === undefined)
    return { changed: false };
  const tops = members.flatMap((name) => (name.includes('/') ? name.split('/', 1) : []));
  const paths = Array.from(new Set([...members.map(withoutEndSlash), ...tops]), (name) => joinPath(params.dest, name));
  return settle(files, paths, params);
}

/** What lies behind a folder that the task opens or closes to its own user is looked at only afterwards. */
async function settle(files: ManagedFiles, paths: readonly string[], params: UnpackParams): Promise<Settled> {
  const { host } = files;
  const [found, identity] = await Promise.all([statEach(host, paths), host.identity()]);
  const turning = found.findIndex((info) => info && changesAccess(info, params, identity));
  const seen = turning < 0 ? found : found.slice(0, turning + 1);
  const refusals = await Promise.all(
    paths.slice(0, seen.length).map((path, at) => (seen[at] ? undefined : refusalAt(host, path))),
  );
  const stop = refusals.findIndex((each) => each !== undefined);
  const reached = seen.slice(0, stop < 0 ? undefined : stop).filter((info) => info !== undefined);
  const changed = await files.ensureAll(reached, params);
  if (stop >= 0 || turning < 0) return { changed, refusal: refusals[stop] };
  const rest = await settle(files, paths.slice(seen.length), params);
  return { ...rest, changed: changed || rest.changed };
}

function changesAccess(info: FileInfo, { mode }: UnpackParams, { uid, umask }: Identity): boolean {
  if (uid === 0 || info.type !== 'directory' || mode === undefined) return false;
  return ((resolveMode(mode, info, umask) ^ info.mode) & OWNER_SEARCH) !== 0;
}

/** Undefined if the path is merely missing. */
function refusalAt(host: Host, path: string): Promise<string | undefined> {
  return host.stat(path).then(
    () => undefined,
    (error: unknown) => (error instanceof HostError ? withBytes(error) : Promise.reject(error)),
  );
}
