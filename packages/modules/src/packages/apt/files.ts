import { type Host, joinPath, ModuleFailure, type ModuleResult } from '@understudy/core';
import { READ_ONLY, runChecked, wordsOf } from '../../shared/commands.ts';
import { downloadToScratch } from '../../shared/download.ts';
import { compareDebian } from '../versions.ts';
import { installFlags } from './actions.ts';
import { type AptContext, runApt } from './apt-get.ts';
import { queryDpkg } from './query.ts';

/** Installs package files, with what they depend on. */
export async function installFiles(context: AptContext, deb: string): Promise<ModuleResult> {
  const { params, host, checkMode } = context;
  const remote = deb.includes('://');
  const { cwd } = await host.identity();
  const paths = remote
    ? [await downloadToScratch(context, deb, 'package.deb')]
    : deb.split(',').map((path) => joinPath(cwd, path));
  const wanted = (await Promise.all(paths.map((path) => fileToInstall(context, path)))).flat();
  if (wanted.length === 0) return { changed: false, stdout: '', stderr: '', diff: {} };
  const options = installFlags({ ...params, allow_downgrade: params.allow_downgrade || params.force });
  const outcome = await runApt(context, ['install', ...options, ...wanted]);
  if (!checkMode) await keepDependencies(host, wanted, outcome.stdout);
  return outcome;
}

/** Ansible installs a file's own dependencies by name, so that `autoremove` leaves them. */
async function keepDependencies(host: Host, paths: readonly string[], output: string): Promise<void> {
  const added = wordsOf(/^The following NEW packages.*\n((?: .*\n)+)/m.exec(output)?.[1] ?? '');
  const fields = paths.map((path) => host.run(['dpkg-deb', '--field', path, 'Depends', 'Pre-Depends'], READ_ONLY));
  const needed = (await Promise.all(fields)).flatMap(({ stdout }) => stdout.split(/[\s,|(:]+/));
  const names = added.filter((name) => needed.includes(name));
  if (names.length > 0) await runChecked(host, ['apt-mark', 'manual', ...names]);
}

/** Nothing if that version is installed. apt-get knows a file by its ending, so any other gets a link. */
async function fileToInstall({ host, params }: AptContext, path: string): Promise<string[]> {
  const shown = await host.run(
    ['dpkg-deb', '--show', '--showformat', '${Package}:${Architecture} ${Version}', path],
    READ_ONLY,
  );
  if (shown.rc !== 0) throw new ModuleFailure(`Unable to install package: ${shown.stderr.trim()}`);
  const [name = '', version = ''] = shown.stdout.split(' ');
  const installed = (await queryDpkg(host, [name])).find(({ status }) => status === 'installed');
  const order = installed === undefined ? 1 : compareDebian(version, installed.version);
  if (order === 0 || (installed === undefined && params.only_upgrade)) return [];
  if (order < 0 && !params.force && !params.allow_downgrade)
    throw new ModuleFailure('A later version is already installed');
  if (path.endsWith('.deb')) return [path];
  const link = `${await host.scratch()}/${name.replace(':', '_')}.deb`;
  await host.link('symbolic', path, link);
  return [link];
}
