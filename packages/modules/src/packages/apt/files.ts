import { type Host, joinPath, ModuleFailure, type ModuleResult } from '@understudy/core';
import { READ_ONLY, runTool } from '../../shared/commands.ts';
import { downloadToScratch } from '../../shared/download.ts';
import { compareDebian } from '../versions.ts';
import { installFlags } from './actions.ts';
import { type AptContext, dpkgOptions, flags, runApt, runInstaller } from './apt-get.ts';
import { clausesOf, meets, packageFor } from './dependencies.ts';
import { type DpkgEntry, queryDpkg } from './query.ts';

/** A package file that is to be installed, and the packages that it needs first. */
interface PackageFile {
  readonly path: string;
  readonly needs: readonly string[];
}

/** Installs package files with dpkg, after what they depend on. apt-get would remove whatever is in their way. */
export async function installFiles(context: AptContext, deb: string): Promise<ModuleResult> {
  const { params, host, checkMode } = context;
  const { cwd } = await host.identity();
  const paths = deb.includes('://')
    ? [await downloadToScratch(context, deb, 'package.deb')]
    : deb.split(',').map((path) => joinPath(cwd, path));
  const entries = await queryDpkg(host);
  const files = (await Promise.all(paths.map((path) => inspect(context, path, entries)))).flat();
  if (files.length === 0) return { changed: false, stdout: '', stderr: '', diff: {} };

  const needs = files.flatMap((file) => file.needs);
  if (!params.force) await refuseBrokenState(host, needs);
  const forNeeds = { ...context, params: { ...params, autoremove: false, force: false } };
  const install = ['install', ...installFlags(forNeeds.params), '--', ...needs];
  const first = needs.length > 0 ? await runApt(forNeeds, install) : undefined;
  const argv = [
    ...['dpkg', ...dpkgOptions(params), ...flags({ '--simulate': checkMode, '--force-all': params.force })],
    ...['-i', ...files.map(({ path }) => path)],
  ];
  const { rc, stdout, stderr } = await runInstaller(context, argv);
  const printed = { stdout: (first?.stdout ?? '') + stdout, stderr: (first?.stderr ?? '') + stderr };
  if (rc !== 0) throw new ModuleFailure(`${argv.join(' ')} failed`, printed);
  const summary = first?.diff.prepared;
  const diff = first ? { prepared: summary && `${summary}\n\n${stdout}` } : { prepared: stdout.replace(/\n$/, '') };
  return { changed: true, ...printed, diff };
}

/** dpkg would add a package to a host on which others already lack what they need. */
async function refuseBrokenState(host: Host, needs: readonly string[]): Promise<void> {
  const { rc } = await runTool(host, ['apt-get', '--simulate', 'install', '--', ...needs], READ_ONLY);
  if (rc !== 0) throw new ModuleFailure('Failed to satisfy all dependencies (broken cache)');
}

/** Nothing, if that version is installed. */
async function inspect(
  { host, params }: AptContext,
  path: string,
  entries: readonly DpkgEntry[],
): Promise<PackageFile[]> {
  const format =
    '${Package}\\t${Architecture}\\t${Version}\\t${Pre-Depends},${Depends}\\t${Conflicts}\\t${Replaces}\\t${Recommends}';
  const shown = await host.run(['dpkg-deb', '--show', '--showformat', format, path], READ_ONLY);
  if (shown.rc !== 0) throw new ModuleFailure(`Unable to install package: ${shown.stderr.trim()}`);
  const [name, architecture, version = '', depends = '', conflicts = '', replaces = '', recommends = ''] =
    shown.stdout.split('\t');
  const installed = entries.find(
    (entry) => entry.name === name && entry.architecture === architecture && entry.status === 'installed',
  );
  const order = installed === undefined ? 1 : compareDebian(version, installed.version);
  if (order === 0) return [];
  if (order < 0 && !params.force && !params.allow_downgrade)
    throw new ModuleFailure('A later version is already installed');
  const isIn = (field: string, entry: DpkgEntry): boolean => clausesOf(field).some((clause) => meets(entry, clause));
  const rival = entries.find((entry) => entry.name !== name && isIn(conflicts, entry) && !isIn(replaces, entry));
  if (rival && params.force) return [{ path, needs: [] }];
  if (rival) throw new ModuleFailure(`Conflicts with the installed package '${rival.name}'`);
  const wanted = clausesOf(params.install_recommends ? `${depends},${recommends}` : depends);
  const unmet = wanted.filter((clause) => !entries.some((entry) => meets(entry, clause)));
  const needs = await Promise.all(unmet.map((clause) => packageFor(host, clause))).catch((error: unknown) => {
    if (params.force && error instanceof ModuleFailure) return [];
    throw error;
  });
  return [{ path, needs }];
}
