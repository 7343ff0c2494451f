import { ModuleFailure } from '@understudy/core';
import { linesOf, option, when, wordsOf } from '../../shared/commands.ts';
import type { GitParams } from './parameters.ts';
import type { Kind, Repository } from './repository.ts';

/** git can cut history short only where it can ask for the version by name. */
export function canBeShallow({ params }: Repository, kind: Kind): boolean {
  return params.version === 'HEAD' || Boolean(params.refspec) || kind !== 'other';
}

function depthOf({ params }: Repository): string[] {
  return option('--depth', params.depth || undefined);
}

export async function clone(repository: Repository, kind: Kind): Promise<void> {
  const { params, url, dest } = repository;
  const { remote, refspec, version } = params;
  const depth = canBeShallow(repository, kind) ? depthOf(repository) : [];
  const byName = kind !== 'other' && (params.single_branch || (depth.length > 0 && !refspec));
  const options = [
    ...(params.bare ? ['--bare'] : ['--origin', remote]),
    ...depth,
    ...when(params.single_branch, '--single-branch'),
    ...when(byName, '--branch', version),
    ...option('--reference', params.reference),
    ...option('--separate-git-dir', params.separate_git_dir),
  ];
  await repository.run(['clone', ...options, '--', url, dest], undefined, { isolated: true, cwd: undefined });
  if (params.bare && remote !== 'origin') await repository.run(['remote', 'add', remote, url]);
  if (refspec) await repository.run(['fetch', ...depthOf(repository), remote, refspec]);
}

export async function fetch(
  repository: Repository,
  { refspec, depth, force }: Partial<GitParams> = repository.params,
): Promise<void> {
  const { remote, bare } = repository.params;
  const extra = refspec ? [refspec] : [];
  const narrow = !depth ? undefined : refspec ? extra : await shallowRefspecs(repository);
  const whole = bare ? [remote, '+refs/heads/*:refs/heads/*', '+refs/tags/*:refs/tags/*'] : ['--tags', remote];
  const what = narrow ? [...depthOf(repository), remote, ...narrow] : [...whole, ...extra];
  const args = ['fetch', ...when(force, '--force'), ...what];
  await repository.runOrSay(args, 'Failed to download remote objects and refs', { cmd: ['git', ...args] });
}

/** Undefined for a version that cannot be asked for by name. */
async function shallowRefspecs(repository: Repository): Promise<string[] | undefined> {
  const { version, remote, bare } = repository.params;
  if (version === 'HEAD') return [(await repository.headBranch()) ?? []].flat();
  const { kind } = await repository.lookUp(version, true);
  return {
    tag: [`+refs/tags/${version}:refs/tags/${version}`],
    branch: [...when(bare, `+refs/heads/${version}:refs/heads/${version}`), trackingRefspec(remote, version)],
    other: undefined,
  }[kind];
}

function trackingRefspec(remote: string, branch: string): string {
  return `+refs/heads/${branch}:refs/remotes/${remote}/${branch}`;
}

export async function checkOut(repository: Repository, kind: Kind): Promise<void> {
  const { version, remote, depth } = repository.params;
  if (version !== 'HEAD' && kind !== 'branch') {
    await repository.run(['checkout', '--force', version], `Failed to checkout ${version}`);
    return;
  }
  const branch = version === 'HEAD' ? await repository.headBranch() : version;
  if (branch === undefined) {
    const reason = `Could not determine the branch of ${repository.dest}: name one as the version`;
    throw new ModuleFailure(reason, { rc: 1, stdout: '', stderr: reason });
  }
  const complaint = `Failed to checkout branch ${branch}`;
  const isLocal = (await repository.ask('rev-parse', '-q', '--verify', `refs/heads/${branch}`)) !== undefined;
  // git sets up the remote's default branch by itself.
  const isKnown = isLocal || version === 'HEAD';
  // A shallow fetch of a refspec brought nothing else, and one that brought tags along may have left the history whole.
  if (!isKnown && depth)
    await repository.run(['fetch', ...depthOf(repository), remote, trackingRefspec(remote, branch)], complaint);
  // A shallow clone follows one branch, and git will not track another.
  const start = isKnown ? ['--force', branch] : [depth ? '--no-track' : '--track', '-b', branch, `${remote}/${branch}`];
  await repository.run(['checkout', ...start, '--'], complaint);
  await repository.run(['reset', '--hard', `${remote}/${branch}`, '--'], complaint);
}

export async function verifySignature(repository: Repository): Promise<void> {
  const { version, gpg_allowlist: allowed } = repository.params;
  const isTag = (await repository.ask('cat-file', '-t', version)) === 'tag';
  const result = await repository.attempt([
    isTag ? 'verify-tag' : 'verify-commit',
    ...when(allowed.length > 0, '--raw'),
    version,
  ]);
  if (result.rc !== 0)
    throw new ModuleFailure(`Failed to verify GPG signature of commit/tag "${version}"`, { ...result });
  // The last field of this status line is the primary key, also where a subkey signed.
  const signer = wordsOf(/^\[GNUPG:\] VALIDSIG .*/m.exec(result.stderr)?.[0] ?? '').at(-1) ?? 'None';
  if (allowed.length > 0 && !allowed.includes(signer))
    throw new ModuleFailure(`The gpg_allowlist does not include the public key "${signer}" for this commit`, {
      ...result,
    });
}

/** Tells whether any submodule moved. */
export async function updateSubmodules(repository: Repository): Promise<boolean> {
  const { host, dest, params } = repository;
  if ((await host.stat(`${dest}/.gitmodules`)) === undefined) return false;
  const status = async (): Promise<string> =>
    linesOf(await repository.run(['submodule', 'status', '--recursive']))
      .map((line) => line.slice(0, 41))
      .join();
  const before = await status();
  if (!params.track_submodules && !/(^|,)[-+U]/.test(before)) return false;
  await repository.run(['submodule', 'sync']);
  const options = [...when(params.track_submodules, '--remote'), ...when(params.force, '--force')];
  await repository.runOrSay(
    ['submodule', 'update', '--init', '--recursive', ...options],
    'Failed to init/update submodules',
  );
  return (await status()) !== before;
}

/** Tells whether the archive is new or different. */
export async function pack(repository: Repository, path: string): Promise<boolean> {
  const { host, params } = repository;
  const format = /\.(zip|tar|tgz|gz)$/.exec(path)?.[1]?.replace(/^gz/, 'tar.gz');
  if (format === undefined)
    throw new ModuleFailure(`Unable to get file extension from archive file name : ${path}`, {
      details: 'Please specify archive as filename with extension. File extension can be one of tar, tar.gz, zip, tgz',
    });
  const fresh = `${await host.scratch()}/archive`;
  const options = ['--format', format, '--output', fresh, ...option('--prefix', params.archive_prefix)];
  const { rc, stderr } = await repository.attempt(['archive', ...options, params.version]);
  if (rc !== 0) throw new ModuleFailure('Failed to perform archive operation', { details: stderr });
  const [made, old] = await Promise.all(
    [fresh, path].map((each) => host.stat(each, { checksum: 'sha1', follow: true })),
  );
  if (made?.checksum === old?.checksum) return false;
  await host.writeFile(path, { hostPath: fresh }, { mode: made?.mode });
  return true;
}
