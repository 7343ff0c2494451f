import { defineModule, ModuleFailure, type ModuleResult } from '@understudy/core';
import { when } from '../shared/commands.ts';
import { statThrough } from '../shared/files/attributes.ts';
import { Client } from './subversion/client.ts';
import { SUBVERSION_PARAMETERS, type SubversionParams } from './subversion/parameters.ts';

type Params = SubversionParams & { readonly dest: string };

const MODIFIED = 'ERROR: modified files exist in the repository.';

export default defineModule({
  name: 'ansible.builtin.subversion',
  summary: 'Checks out, updates or exports a Subversion repository.',
  notes: ['In check mode `in_place` only reports a change, where Ansible checks out.'],
  parameters: SUBVERSION_PARAMETERS,
  returns: { before: 'The revision and URL that the working copy had.', after: 'Those that it has now.' },
  supportsCheckMode: true,

  async run(context) {
    const { params: given, host, checkMode } = context;
    const svn = await Client.of(context);
    if (!given.checkout && !given.update && !given.export)
      return { changed: false, after: (await svn.position(given.repo))[0] };
    if (!given.dest)
      throw new ModuleFailure(
        'the destination directory must be specified unless checkout=no, update=no, and export=no',
      );
    const params = { ...given, dest: given.dest };

    if (params.export || !(await statThrough(host, params.dest)))
      return checkMode ? { changed: true } : create(svn, params);
    if (await svn.isWorkingCopy(params.dest)) {
      if (!params.update) return { changed: false };
      return checkMode ? foretell(svn, params) : update(svn, params);
    }
    if (params.in_place) return checkMode ? { changed: true } : adopt(svn, params);
    throw new ModuleFailure(`ERROR: ${params.dest} folder already exists, but its not a subversion repository.`);
  },
});

async function create(svn: Client, params: Params): Promise<ModuleResult> {
  const { revision, repo, dest } = params;
  if (params.export) {
    await svn.run('export', ...when(params.force, '--force'), '-r', revision, repo, dest);
    return { changed: true };
  }
  if (!params.checkout) return { changed: false };
  await svn.run('checkout', '-r', revision, repo, dest);
  return { changed: true, before: null, after: await svn.position(dest) };
}

/** Files that are in the folder already stay, as changes to the working copy. */
async function adopt(svn: Client, { revision, repo, dest, force }: Params): Promise<ModuleResult> {
  await svn.run('checkout', '--force', '-r', revision, repo, dest);
  if (force) await svn.run('revert', '-R', dest);
  return { changed: true, before: null, after: await svn.position(dest) };
}

/** As in Ansible, only a later revision counts as a change. */
async function foretell(svn: Client, { revision, dest, force }: Params): Promise<ModuleResult> {
  if (!force && (await svn.isModified(dest))) throw new ModuleFailure(MODIFIED);
  const [[before], [after]] = await Promise.all([svn.position(dest), svn.position('-r', revision, dest)]);
  const numberIn = (line: string): number => Number(line.split(':')[1]);
  return { changed: numberIn(before) < numberIn(after), before, after };
}

async function update(svn: Client, params: Params): Promise<ModuleResult> {
  const { revision, repo, dest } = params;
  const [before, isModified] = await Promise.all([svn.position(dest), svn.isModified(dest)]);
  const switched = params.switch ? await svn.run('switch', '--revision', revision, repo, dest) : [];
  if (isModified && !params.force) throw new ModuleFailure(MODIFIED);
  if (isModified) await svn.run('revert', '-R', dest);
  const updated = await svn.run('update', '-r', revision, dest);
  const touchedFiles = [...switched, ...updated].some((line) => /^[ABDUCGE]\s/.test(line));
  return { changed: isModified || touchedFiles, before, after: await svn.position(dest) };
}
