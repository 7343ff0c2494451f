import { type CommandResult, evenInCheckMode, type FileInfo, fnmatch, type Host, joinPath } from '@understudy/core';
import { linesOf, runTool, tryTool } from '../../shared/commands.ts';
import { statEach } from '../../shared/files/many-files.ts';
import { resolveMode } from '../../shared/files/mode.ts';
import { below, withoutEndSlash } from '../../shared/paths.ts';
import { type Archive, noHandler, type UnpackParams } from './archive.ts';

/** Zip keeps times to two seconds. */
const TIME_GRAIN = 2;

/** Undefined if it is no zip file after all. */
export async function openZip(host: Host, params: UnpackParams): Promise<Archive | undefined> {
  const { src, dest, include, exclude } = params;
  const listed = await listMembers(host, src);
  if (listed.rc !== 0) return undefined;
  const matches = (name: string, patterns: readonly string[]): boolean =>
    patterns.some((pattern) => fnmatch(name, pattern));
  const members = linesOf(listed.stdout).filter((name) =>
    include.length > 0 ? matches(name, include) : !matches(name, exclude),
  );
  /** The files that `keep_newer` spares, once `compare` has found them. */
  const newer: string[] = [];
  const command = (folder: string, ...options: string[]): string[] => [
    ...['unzip', '-o', ...options, ...params.extra_opts, src, ...include],
    ...(exclude.length + newer.length > 0 ? ['-x', ...exclude, ...newer] : []),
    ...['-d', folder],
  ];
  return {
    handler: 'ZipArchive',
    members,
    // unzip cannot compare, so the archive is unpacked aside, and that is compared with the destination.
    async compare() {
      const aside = joinPath(await host.scratch(), 'unpacked');
      await host.makeDirectory(aside);
      const { rc } = await runTool(evenInCheckMode(host), command(aside, '-q'));
      const unpacked = await host.list(aside, { depth: Number.POSITIVE_INFINITY, checksum: 'sha1' });
      const byName = new Map(unpacked.map((entry) => [below(aside, entry.path), entry]));
      const owners = await futureOwners(host, params);
      const places = members.map((name) => joinPath(dest, withoutEndSlash(name)));
      const present = await statEach(host, places, { checksum: 'sha1' });
      const lines: string[] = [];
      for (const [at, name] of members.entries()) {
        const [entry, old] = [byName.get(withoutEndSlash(name)), present[at]];
        const kind = name.endsWith('/') ? 'd' : 'f';
        if (old === undefined) lines.push(`>${kind}++++++.?? ${name}`);
        else if (entry && params.keep_newer && old.type === 'file' && old.mtime > entry.mtime) newer.push(name);
        else if (entry && differs(entry, old, { ...params, ...owners })) lines.push(`>${kind}......??? ${name}`);
      }
      // An error, such as an `include` that matches nothing, is left for the unpacking to report.
      return { isUnpacked: rc === 0 && lines.length === 0, lines };
    },
    async extract() {
      const cmd = command(dest);
      return { cmd, ...(await runTool(host, cmd)) };
    },
  };
}

/** BusyBox's unzip can unpack an archive, but cannot list its names alone. */
async function listMembers(host: Host, src: string): Promise<CommandResult> {
  const listed = await tryTool(host, ['unzip', '-Z1', src], { readOnly: true });
  if (listed === undefined) throw noHandler(src, "Unable to find required 'unzip' binary");
  if (!listed.stderr.includes('BusyBox')) return listed;
  const other = await tryTool(host, ['zipinfo', '-1', src], { readOnly: true });
  if (other === undefined) throw noHandler(src, "The host has only BusyBox's unzip. Install the package unzip.");
  return other;
}

/** Whose the members should be, by name or id: the task's owner and group, or else its user's. */
async function futureOwners(
  host: Host,
  { owner, group }: UnpackParams,
): Promise<Pick<UnpackParams, 'owner' | 'group'>> {
  const { uid, gid } = await host.identity();
  return { owner: owner ?? String(uid), group: group ?? String(gid) };
}

function differs(entry: FileInfo, old: FileInfo, { mode, owner, group }: UnpackParams): boolean {
  if (entry.type === 'directory' && old.type === 'link') return false;
  if (old.type !== entry.type || old.linkTarget !== entry.linkTarget) return true;
  if (entry.type === 'file') {
    if (old.checksum !== entry.checksum || Math.abs(old.mtime - entry.mtime) >= TIME_GRAIN) return true;
  }
  if (entry.type !== 'link' && old.mode !== (mode ? resolveMode(mode, old, 0) : entry.mode)) return true;
  // Ansible takes an id that has no name for a difference, each time.
  if (old.owner === undefined || old.group === undefined) return true;
  return (owner !== old.owner && owner !== String(old.uid)) || (group !== old.group && group !== String(old.gid));
}
