import { type FileInfo, fnmatch, type Host, joinPath, ModuleFailure } from '@understudy/core';
import { linesOf, runTool, tryTool, unlessRefused } from '../../shared/commands.ts';
import { below } from '../../shared/paths.ts';
import type { Archive, UnpackParams } from './archive.ts';

/** Zip keeps times to two seconds. */
const TIME_GRAIN = 2;

export async function openZip(host: Host, params: UnpackParams): Promise<Archive> {
  const { src, dest, include, exclude } = params;
  const listed = await tryTool(host, ['unzip', '-Z1', src], { readOnly: true });
  if (listed?.rc !== 0) {
    const reason = listed
      ? `Command "unzip" could not handle archive: ${listed.stderr}`
      : "Unable to find required 'unzip' binary";
    throw new ModuleFailure(
      `Failed to find handler for "${src}". Make sure the required command to extract the file is installed.\n${reason}`,
    );
  }
  const matches = (name: string, patterns: readonly string[]): boolean =>
    patterns.some((pattern) => fnmatch(name, pattern));
  const members = linesOf(listed.stdout).filter((name) =>
    include.length > 0 ? matches(name, include) : !matches(name, exclude),
  );
  const command = (folder: string, ...options: string[]): string[] => [
    ...['unzip', '-o', ...options, ...params.extra_opts, src, ...include],
    ...(exclude.length > 0 ? ['-x', ...exclude] : []),
    ...['-d', folder],
  ];
  return {
    handler: 'ZipArchive',
    members,
    // unzip cannot compare, so the archive is unpacked aside, and that is compared with the destination.
    async differences() {
      const aside = joinPath(await host.scratch(), 'unpacked');
      await runTool(host, command(aside, '-q'));
      const entries = await host.list(aside, { depth: Number.POSITIVE_INFINITY, checksum: 'sha1' });
      const lines = entries.map(async (entry) => {
        const name = below(aside, entry.path);
        const old = await unlessRefused(host.stat(joinPath(dest, name), { checksum: 'sha1' }));
        return differs(entry, old, params) ? [`${old ? '>f' : '>f++++++.??'} ${name}`] : [];
      });
      return (await Promise.all(lines)).flat();
    },
    async extract() {
      const cmd = command(dest, ...(params.keep_newer ? ['-u'] : []));
      return { cmd, ...(await runTool(host, cmd)) };
    },
  };
}

function differs(entry: FileInfo, old: FileInfo | undefined, { mode, keep_newer }: UnpackParams): boolean {
  if (old === undefined) return true;
  if (entry.type === 'directory') return old.type !== 'directory' && old.type !== 'link';
  if (old.type !== entry.type || old.linkTarget !== entry.linkTarget) return true;
  if (entry.type !== 'file' || (keep_newer && old.mtime > entry.mtime)) return false;
  return (
    old.checksum !== entry.checksum ||
    Math.abs(old.mtime - entry.mtime) >= TIME_GRAIN ||
    (!mode && old.mode !== entry.mode)
  );
}
