import { type ChecksumAlgorithm, type Host, ModuleFailure } from '@understudy/core';
import { linesOf } from '../../shared/commands.ts';

const ALGORITHMS = ['md5', 'sha1', 'sha224', 'sha256', 'sha384', 'sha512'] as const;

export interface Checksum {
  readonly algorithm: ChecksumAlgorithm;
  readonly digest: string;
}

export class MalformedChecksum extends ModuleFailure {}

/** Reads `ALGORITHM:DIGEST`, or `ALGORITHM:URL` for a list of digests, which `fetch` saves on the host. */
export async function resolveChecksum(
  host: Host,
  given: string,
  fileUrl: string,
  fetch: (url: string) => Promise<string>,
): Promise<Checksum> {
  const [, name, value] = /^([^:]*):(.*)$/s.exec(given) ?? [];
  if (value === undefined)
    throw new MalformedChecksum('The checksum parameter has to be in format <algorithm>:<checksum>');
  const algorithm = ALGORITHMS.find((each) => each === name);
  if (!algorithm) {
    throw new ModuleFailure(`Could not hash with algorithm '${name}'. Available algorithms: ${ALGORITHMS.join(', ')}`);
  }
  const file = URL.canParse(fileUrl) ? (new URL(fileUrl).pathname.split('/').at(-1) ?? '') : fileUrl;
  const found = /^(https?|ftp|file):/.test(value)
    ? findDigest(String(await host.readFile(await fetch(value))), file)
    : value;
  if (found === undefined) throw new ModuleFailure(`Unable to find a checksum for file '${file}' in '${value}'`);
  const digest = found.replace(/\W+/g, '').toLowerCase();
  if (!/^[0-9a-f]+$/.test(digest)) throw new MalformedChecksum('The checksum format is invalid');
  return { algorithm, digest };
}

/** A list holds a digest alone, or lines as sha256sum and its BSD kin print them. */
export function findDigest(list: string, file: string): string | undefined {
  const lines = linesOf(list).map((line) => line.trim());
  if (lines.length === 1 && !/\s/.test(lines[0] ?? '')) return lines[0];
  for (const line of lines) {
    const { name, digest } =
      (/^\w+ ?\((?<name>.*)\) ?= (?<digest>\w+)$/.exec(line) ?? /^(?<digest>\S+) [ *]?(?<name>.*)$/.exec(line))
        ?.groups ?? {};
    if (name?.replace(/^[./]+/, '') === file) return digest;
  }
  return undefined;
}
