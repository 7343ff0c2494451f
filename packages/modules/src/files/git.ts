import { type Diff, defineModule, type ModuleContext, ModuleFailure, type ModuleResult } from '@understudy/core';
import { linesOf } from '../shared/commands.ts';
import { statThrough } from '../shared/files/attributes.ts';
import { withoutEndSlash } from '../shared/paths.ts';
import { GIT_PARAMETERS, type GitParams } from './git/parameters.ts';
import { type Kind, Repository, withoutPasswords } from './git/repository.ts';
import { canBeShallow, checkOut, clone, fetch, pack, updateSubmodules, verifySignature } from './git/steps.ts';

type Context = ModuleContext<GitParams>;
type CheckoutResult = ModuleResult & { readonly before: string | null; readonly after: string };

export default defineModule({
  name: 'ansible.builtin.git',
  summary: 'Clones a git repository, and keeps it at a branch, tag or commit.',
  notes: [
    'It needs git 2.13 or later to move a repository with `separate_git_dir`.',
    'Good signatures, and repositories over SSH or HTTP, are not tested.',
  ],
  parameters: GIT_PARAMETERS,
  returns: {
    before: 'The commit before, or null for a new clone.',
    after: 'The commit afterwards.',
    remote_url_changed: "Whether the remote's address was changed.",
    git_dir_before: 'Where the repository was, if `separate_git_dir` moved it.',
    git_dir_now: 'Where it is now.',
  },
  supportsCheckMode: true,
  plan: 'dry run',

  async run(context) {
    const { params, host, checkMode, diffMode } = context;
    if (!params.dest && params.clone)
      throw new ModuleFailure('the destination directory must be specified unless clone=no');
    const repository = await Repository.of(context);
    const exists =
      Boolean(params.dest) &&
      (await statThrough(host, `${repository.dest}/${params.bare ? 'config' : '.git'}`)) !== undefined;
    const moved = exists ? await relocate(context, repository) : {};
    const outcome = await (exists ? update(context, repository, moved) : create(context, repository));
    const diff = diffMode && outcome.changed ? await diffOf(repository, outcome) : undefined;
    // As in Ansible, a check that asks the remote goes by that answer alone.
    if (checkMode && params.update) return { ...outcome, diff };
    const archives = params.archive !== undefined && (exists || params.clone);
    // As in Ansible, a task that makes an archive has changed only if that has.
    const changed = archives
      ? checkMode || (await pack(repository, params.archive))
      : outcome.changed || moved.changed === true;
    return { ...outcome, ...moved, changed, diff };
  },
});

/** The commit that the remote has for a version. What is neither a branch nor a tag is taken for a commit. */
async function remoteCommit(repository: Repository, version: string, cloned: boolean): Promise<string> {
  return (await repository.lookUp(version, cloned)).commit ?? version;
}

/** The commit that the remote has for the branch which the checkout follows. */
async function remoteTip(repository: Repository): Promise<string> {
  const branch = await repository.headBranch();
  const commit = branch && (await repository.lookUp(branch, true)).commit;
  if (commit) return commit;
  throw new ModuleFailure('Could not determine remote revision for HEAD', { rc: 0, stdout: '', stderr: '' });
}

async function create({ params, checkMode, controller }: Context, repository: Repository): Promise<CheckoutResult> {
  if (checkMode || !params.clone)
    return { changed: true, before: null, after: await remoteCommit(repository, params.version, false) };
  const kind = await kindOfVersion(repository, false);
  if (params.depth && !canBeShallow(repository, kind))
    controller.warn(
      'Ignoring depth argument. Shallow clones are only available for HEAD, branches, tags or in combination with refspec.',
    );
  await clone(repository, kind);
  if (params.verify_commit) await verifySignature(repository);
  return { changed: true, before: null, ...(await settle(repository, kind)) };
}

async function update(
  { params, checkMode }: Context,
  repository: Repository,
  moved: ModuleResult,
): Promise<CheckoutResult> {
  const { remote, version } = params;
  const [before, status = '', url] = await Promise.all([
    repository.head(),
    params.bare || !params.update
      ? ''
      : repository.run(['status', '--porcelain', '--untracked-files=no'], undefined, { readOnly: true }),
    repository.ask('config', '--get', `remote.${remote}.url`),
  ]);
  if (!params.update) return { changed: false, before, after: before };
  const modified = linesOf(status).length > 0;
  const notice = `Local modifications exist in the destination: ${repository.dest}`;
  if (modified && !params.force) throw new ModuleFailure(`${notice} (force=no).`, { ...moved, before });
  const remote_url_changed = url === undefined || withoutEndSlash(url) !== withoutEndSlash(repository.url);
  if (checkMode) {
    const after = await (version === 'HEAD' ? remoteTip(repository) : remoteCommit(repository, version, true));
    return { changed: before !== after || remote_url_changed, before, after, remote_url_changed };
  }

  if (modified) await repository.run(['reset', '--hard', 'HEAD']);
  if (remote_url_changed)
    await repository.runOrSay(
      ['remote', 'set-url', remote, repository.url],
      `Failed to set a new url ${withoutPasswords(repository.url)} for ${remote}`,
    );
  await fetch(repository);
  const settled = await settle(repository, await kindOfVersion(repository, true));
  const changed = before !== settled.after || modified || remote_url_changed || settled.submodules_changed === true;
  return { changed, before, ...settled, remote_url_changed, msg: modified ? notice : undefined };
}

async function kindOfVersion(repository: Repository, cloned: boolean): Promise<Kind> {
  const { version } = repository.params;
  return version === 'HEAD' ? 'other' : (await repository.lookUp(version, cloned)).kind;
}

/** Brings the working tree to the version, once its commits are there. */
async function settle(
  repository: Repository,
  kind: Kind,
): Promise<{ after: string; submodules_changed: true | undefined }> {
  const { bare, recursive, verify_commit } = repository.params;
  if (!bare) await checkOut(repository, kind);
  if (verify_commit) await verifySignature(repository);
  const moved = !bare && recursive && (await updateSubmodules(repository));
  return { after: await repository.head(), submodules_changed: moved || undefined };
}

async function relocate({ params, host, checkMode }: Context, repository: Repository): Promise<ModuleResult> {
  if (params.separate_git_dir === undefined) return {};
  const [git_dir_before, git_dir_now] = await Promise.all([
    repository.ask('rev-parse', '--absolute-git-dir'),
    host.realPath(params.separate_git_dir),
  ]);
  if (git_dir_before === git_dir_now) return {};
  if (await host.stat(git_dir_now)) throw new ModuleFailure(`Separate-git-dir path ${git_dir_now} already exists.`);
  if (checkMode) return { changed: true };
  await repository.run(['init', '--separate-git-dir', git_dir_now], 'Unable to move git dir.');
  return { changed: true, git_dir_before, git_dir_now };
}

async function diffOf(repository: Repository, { before, after }: CheckoutResult): Promise<Diff | undefined> {
  if (before === null) return { prepared: `>> Newly checked out ${after}` };
  if (before === after) return undefined;
  // The commit may be on a branch that the task's own refspec does not name.
  await fetch(repository, {});
  const { rc, stdout, stderr } = await repository.attempt(['diff', before, after], { readOnly: true });
  if (rc === 0) return { prepared: stdout || `>> No visual differences between ${before} and ${after}` };
  return { prepared: `>> Failed to get proper diff between ${before} and ${after}${stderr && `:\n>> ${stderr}`}` };
}
