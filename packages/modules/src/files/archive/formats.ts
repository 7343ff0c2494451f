import { encodeText, evenInCheckMode, type Host, ModuleFailure, type RunOptions } from '@understudy/core';
import { linesOf, PLAIN_LOCALE, READ_ONLY, runTool, wordsOf } from '../../shared/commands.ts';

export type Format = 'bz2' | 'gz' | 'tar' | 'xz' | 'zip';

const COMPRESSORS: Partial<Record<Format, string>> = { gz: 'gzip', bz2: 'bzip2', xz: 'xz' };
const TAR_FLAGS: Partial<Record<Format, string>> = { gz: '-z', bz2: '-j', xz: '-J' };

/** A way to write one kind of file, and to tell two of that kind apart. */
export interface Packer {
  write(path: string): Promise<void>;
  /** Equal for two files with the same contents, whenever they were packed. Undefined for what cannot be read. */
  fingerprint(path: string): Promise<string | undefined>;
}

/** For members that are named from `root`. */
export function archiver(host: Host, format: Format, root: string, names: readonly string[]): Packer {
  const list = (separator: string): Buffer => encodeText(names.map((name) => name + separator).join(''));
  if (format === 'zip') {
    return {
      write: (path) => runArchiver(host, ['zip', '-q', '-nw', path, '-@'], { cwd: root, stdin: list('\n') }),
      async fingerprint(path) {
        const lines = await listing(host, ['unzip', '-v', '-qq', path]);
        return lines
          ?.map((line) => wordsOf(line).slice(6).join(' '))
          .sort()
          .join('\n');
      },
    };
  }
  const compression = TAR_FLAGS[format] ?? [];
  return {
    write: (path) =>
      runArchiver(
        host,
        ['tar', '-c', compression, '-f', path, '--no-recursion', '--null', '-T', '-'].flat(),
        { cwd: root, stdin: list('\0') },
        1,
      ),
    fingerprint: async (path) =>
      (await listing(host, ['tar', '-tv', compression, '--full-time', '-f', path].flat()))?.sort().join('\n'),
  };
}

/** For one file that is only compressed. Undefined for a format that is always an archive. */
export function compressor(host: Host, format: Format, source: string): Packer | undefined {
  const program = COMPRESSORS[format];
  if (program === undefined) return undefined;
  return {
    write: (path) => runArchiver(host, ['sh', '-c', 'exec "$0" -c <"$1" >"$2"', program, source, path]),
    fingerprint: async (path) =>
      (await listing(host, ['sh', '-c', '{ "$0" -dc <"$1" || echo broken; } | sha1sum', program, path]))?.[0],
  };
}

/** tar exits with 1 when a file changed while it was read, as logs do. */
async function runArchiver(
  host: Host,
  argv: readonly string[],
  options: RunOptions = {},
  tolerated = 0,
): Promise<void> {
  const { rc, stdout, stderr } = await runTool(evenInCheckMode(host), argv, { ...options, environment: PLAIN_LOCALE });
  if (rc !== 0 && rc !== tolerated)
    throw new ModuleFailure(`Error when writing the archive: ${(stderr || stdout).trim()}`);
}

async function listing(host: Host, argv: readonly string[]): Promise<string[] | undefined> {
  const { rc, stdout } = await runTool(host, argv, READ_ONLY);
  return rc === 0 ? linesOf(stdout) : undefined;
}
