import { encodeText, evenInCheckMode, type Host, ModuleFailure, type RunOptions } from '@understudy/core';
import { commandLine, linesOf, PLAIN_LOCALE, READ_ONLY, runTool, when, wordsOf } from '../../shared/commands.ts';
import { pythonFilter, pythonZip, pythonZipListing } from './python.ts';

export type Format = 'bz2' | 'gz' | 'tar' | 'xz' | 'zip';

const COMPRESSORS = {
  gz: { program: 'gzip', codec: 'gzip' },
  bz2: { program: 'bzip2', codec: 'bz2' },
  xz: { program: 'xz', codec: 'lzma' },
} as const;

type Compression = keyof typeof COMPRESSORS;

/** A way to write one kind of file, and to tell two of that kind apart. */
export interface Packer {
  write(path: string): Promise<void>;
  /** Equal for two files with the same contents, whenever they were packed. Undefined for what cannot be read. */
  fingerprint(path: string): Promise<string | undefined>;
}

/** What goes into an archive. */
export interface Contents {
  readonly root: string;
  /** From `root`. */
  readonly names: readonly string[];
  readonly hasHardLinks: boolean;
}

export function isCompression(format: Format): format is Compression {
  return format in COMPRESSORS;
}

/** A command that compresses its input, or with `-d` decompresses it. */
async function filterFor(host: Host, format: Compression): Promise<string[]> {
  const { program, codec } = COMPRESSORS[format];
  return format === 'gz' || (await host.which(program)) ? [program] : pythonFilter(codec);
}

function joined(names: readonly string[], separator: string): Buffer {
  return encodeText(names.map((name) => name + separator).join(''));
}

export async function zipPacker(host: Host, { root: cwd, names }: Contents): Promise<Packer> {
  // The program refuses to make an empty archive.
  if (names.length === 0 || !(await host.which('zip')))
    return {
      write: (path) => runArchiver(host, pythonZip(path), { cwd, stdin: joined(names, '\0') }),
      fingerprint: async (path) => (await listing(host, pythonZipListing(path)))?.sort().join('\n'),
    };
  return {
    write: (path) => runArchiver(host, ['zip', '-q', '-nw', '-MM', path, '-@'], { cwd, stdin: joined(names, '\n') }),
    async fingerprint(path) {
      const lines = await listing(host, ['unzip', '-v', '-qq', path]);
      return lines
        ?.map((line) => wordsOf(line).slice(6).join(' '))
        .sort()
        .join('\n');
    },
  };
}

export async function tarPacker(host: Host, format: Format, { root, names, hasHardLinks }: Contents): Promise<Packer> {
  const tar = ['tar', ...(isCompression(format) ? ['-I', commandLine(await filterFor(host, format))] : [])];
  // tar would also take for hard links two paths that reach one file through a linked folder.
  const creating = [...tar, '-c', ...when(!hasHardLinks, '--hard-dereference'), '--no-recursion', '--null', '-T', '-'];
  return {
    write: (path) => runArchiver(host, [...creating, '-f', path], { cwd: root, stdin: joined(names, '\0') }, 1),
    fingerprint: async (path) => (await listing(host, [...tar, '-tv', '--full-time', '-f', path]))?.sort().join('\n'),
  };
}

/** For one file that is only compressed. */
export async function compressor(host: Host, format: Compression, source: string): Promise<Packer> {
  const filter = commandLine(await filterFor(host, format));
  return {
    write: (path) => runArchiver(host, ['sh', '-c', `exec ${filter} <"$0" >"$1"`, source, path]),
    fingerprint: async (path) =>
      (await listing(host, ['sh', '-c', `{ ${filter} -d <"$0" || echo broken; } | sha1sum`, path]))?.[0],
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
