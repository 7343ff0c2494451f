import { decodeText, encodeText, fnmatch, type Host, HostError, ModuleFailure, splitLines } from '@understudy/core';
import {
  cannotStart,
  linesOf,
  PLAIN_LOCALE,
  READ_ONLY,
  requireTool,
  runTool,
  withBytes,
} from '../../shared/commands.ts';
import { withoutEndSlash } from '../../shared/paths.ts';
import { type Archive, noHandler, type UnpackParams } from './archive.ts';

const ESCAPES: Readonly<Record<string, string>> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** Opens a tar archive, in any compression that GNU tar knows. */
export async function openTar(host: Host, params: UnpackParams, gzipped: boolean): Promise<Archive> {
  const { src, dest, extra_opts: extra, owner, group } = params;
  const exclude = params.exclude.map(withoutEndSlash);
  const command = (action: string, ...options: string[]): string[] => [
    ...['tar', action, '-C', dest, ...(gzipped ? ['-z'] : [])],
    ...(extra.length > 0 ? ['--show-transformed-names', ...extra] : []),
    ...options,
    ...exclude.map((pattern) => `--exclude=${pattern}`),
    ...['-f', src, ...params.include],
  ];
  const placing = [owner && `--owner=${owner}`, group && `--group=${group}`, params.keep_newer && '--keep-newer-files'];
  const options = placing.filter((option) => typeof option === 'string');
  const [listed, compared, { uid }, tar] = await Promise.all([
    runTool(host, command('--list'), { ...READ_ONLY, cwd: dest }),
    runTool(host, command('--diff', ...options), { ...READ_ONLY, cwd: dest }),
    host.identity(),
    requireTool(host, 'tar'),
  ]).catch(async (error: unknown) => {
    if (!(error instanceof HostError)) throw error;
    // Ansible's first try is with gzip, whatever the archive is.
    const listing = command('--list').toSpliced(4, gzipped ? 1 : 0, '-z');
    throw new ModuleFailure(withBytes(error), cannotStart(listing.with(0, await requireTool(host, 'tar')), error));
  });
  if (/BusyBox/.test(listed.stderr)) throw noHandler(src, 'GNU tar required.');
  if (listed.rc !== 0) throw noHandler(src, `Unable to list files in the archive: ${listed.stderr}`);
  // A name that --strip-components leaves empty stands for the destination, which so gets the task's attributes.
  const members = splitLines(listed.stdout)
    .map((line) => unescapeName(line).replace(/^\//, ''))
    .filter((name) => !exclude.some((pattern) => fnmatch(name, pattern)));
  if (members.length === 0) throw noHandler(src, 'It has no files, or none that the task selects.');
  return {
    handler: gzipped ? 'TgzArchive' : 'TarArchive',
    members,
    compare: async () => ({
      isUnpacked: !linesOf(compared.stdout + compared.stderr).some((line) => matters(line, params, uid === 0)),
    }),
    async extract() {
      // What it prints is part of the result, so it gets the name and the locale that Ansible gives it.
      const cmd = command('--extract', ...options).with(0, tar);
      return { cmd, ...(await runTool(host, cmd, { cwd: dest, environment: { ...PLAIN_LOCALE, LC_ALL: 'C.UTF-8' } })) };
    },
  };
}

/** Whether a line of `tar --diff` calls for unpacking. What the task sets itself, or could not set, does not. */
export function matters(line: string, wanted: Pick<UnpackParams, 'owner' | 'group' | 'mode'>, root: boolean): boolean {
  if (line.endsWith(': Uid differs')) return root && !wanted.owner;
  if (line.endsWith(': Gid differs')) return root && !wanted.group;
  if (line.endsWith(': Mode differs')) return !wanted.mode;
  // A name that --strip-components left empty.
  if (line.includes(': : Warning: Cannot stat')) return false;
  return /: (Mod time differs|Size differs|Symlink differs|Contents differ|Invalid owner|Invalid group)$|Cannot stat: No such file/.test(
    line,
  );
}

/** tar prints the bytes of unusual names as C escapes. */
function unescapeName(name: string): string {
  const bytes = encodeText(name).toString('latin1');
  const plain = bytes.replace(/\\(?:([0-7]{3})|(.))/g, (_, octal?: string, letter = '') =>
    octal ? String.fromCharCode(Number.parseInt(octal, 8)) : (ESCAPES[letter] ?? letter),
  );
  return decodeText(Buffer.from(plain, 'latin1'));
}
