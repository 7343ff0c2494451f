import { defineModule, type ModuleContext, ModuleFailure, type ModuleResult, shlexSplit } from '@understudy/core';
import { when } from '../shared/commands.ts';
import { PACMAN_PARAMETERS, type PacmanParams } from './pacman/parameters.ts';
import { type Package, Pacman } from './pacman/tool.ts';

type Context = ModuleContext<PacmanParams>;

const QUIETLY = ['--noconfirm', '--noprogressbar'];

export default defineModule({
  name: 'community.general.pacman',
  summary: "Installs, upgrades and removes Arch's packages.",
  notes: [],
  parameters: PACMAN_PARAMETERS,
  returns: {
    packages: 'The packages that were changed.',
    cache_updated: 'With `update_cache`, whether the lists changed.',
  },
  supportsCheckMode: true,

  async run(context) {
    const { params, host, checkMode } = context;
    const pacman = new Pacman(host, params.executable);
    const cache_updated = params.update_cache ? checkMode || (await refresh(pacman, params)) : undefined;
    const removes = params.state === 'absent' || params.state === 'removed';
    const operation = params.upgrade ? upgrade : params.name?.length ? (removes ? remove : install) : undefined;
    const idle = params.update_cache
      ? `${checkMode ? 'Would have updated the' : 'Updated'} package db`
      : 'Nothing to do';
    const result = (await operation?.(pacman, context)) ?? { msg: idle };
    const printed = { stdout: pacman.printed.stdout || undefined, stderr: pacman.printed.stderr || undefined };
    return { ...result, ...printed, cache_updated, changed: result.changed === true || cache_updated === true };
  },
});

async function refresh(pacman: Pacman, { force, update_cache_extra_args: extra }: PacmanParams): Promise<boolean> {
  const lists = async (): Promise<string> => (force ? '' : (await pacman.ask('--sync', '--list')).stdout);
  const before = await lists();
  await pacman.change(
    ['--sync', '--refresh', ...shlexSplit(extra), ...when(force, '--refresh')],
    'could not update package db',
  );
  return force || before !== (await lists());
}

function listed(lines: readonly string[]): string {
  return lines
    .toSorted()
    .map((line) => `${line}\n`)
    .join('');
}

async function upgrade(pacman: Pacman, { params, checkMode }: Context): Promise<ModuleResult> {
  const upgrades = await pacman.upgrades();
  if (upgrades.length === 0) return { msg: 'Nothing to upgrade' };
  if (!checkMode)
    await pacman.change(
      ['--sync', '--sysupgrade', '--quiet', '--noconfirm', ...shlexSplit(params.upgrade_extra_args)],
      'Could not upgrade',
    );
  return {
    changed: true,
    msg: checkMode ? `${upgrades.length} packages would have been upgraded` : 'System upgraded',
    packages: upgrades.map(({ name }) => name),
    diff: {
      before: listed(upgrades.map(({ name, from }) => `${name}-${from}`)),
      after: listed(upgrades.map(({ name, to }) => `${name}-${to}`)),
    },
  };
}

async function packagesOf(
  pacman: Pacman,
  names: readonly string[],
  installed: ReadonlyMap<string, string>,
  demanded: boolean,
): Promise<Package[]> {
  const resolve = async (name: string): Promise<Package[]> => {
    const found = installed.has(name) ? [{ name, source: name, isFile: false }] : await pacman.resolve(name);
    if (found === undefined && demanded) throw new ModuleFailure(`Failed to list package ${name}`, { rc: 1 });
    return found ?? [];
  };
  return (await Promise.all(names.filter(Boolean).map(resolve))).flat();
}

async function install(pacman: Pacman, { params, checkMode }: Context): Promise<ModuleResult> {
  const { reason } = params;
  const [installed, upgrades, right] = await Promise.all([
    pacman.installed(),
    params.state === 'latest' ? pacman.upgrades() : [],
    reason && pacman.installed(reason === 'explicit' ? '--explicit' : '--deps'),
  ]);
  const packages = await packagesOf(pacman, params.name ?? [], installed, true);
  const due = packages.filter(
    ({ name, isFile }) => isFile || !installed.has(name) || upgrades.some((each) => each.name === name),
  );
  const commands = [false, true].flatMap((files) => {
    const sources = due.filter(({ isFile }) => isFile === files).map(({ source }) => source);
    return sources.length === 0
      ? []
      : [[files ? '--upgrade' : '--sync', ...QUIETLY, '--needed', ...shlexSplit(params.extra_args), ...sources]];
  });
  const dryRun = (args: string[]): Promise<string[][]> =>
    pacman.rows([...args, '--print-format', '%n %v'], 'Failed to list package(s) to install');
  const coming = (await Promise.all(commands.map(dryRun))).flat().map(([name = '', version]) => ({ name, version }));
  const marked = packages
    .map(({ name }) => name)
    .filter((name) => right && !right.has(name) && (params.reason_for === 'all' || !installed.has(name)));
  const changed = [...new Set([...coming.map(({ name }) => name), ...marked])].sort();
  if (changed.length === 0) return { msg: 'package(s) already installed', packages: [] };

  for (const args of checkMode ? [] : commands) await pacman.change(args, 'Failed to install package(s)');
  if (!checkMode && marked.length > 0)
    await pacman.change(
      ['--database', reason === 'explicit' ? '--asexplicit' : '--asdeps', ...marked],
      'Failed to install package(s)',
    );
  const before = coming.filter(({ name }) => installed.has(name)).map(({ name }) => `${name}-${installed.get(name)}`);
  return {
    changed: true,
    msg: checkMode ? `Would have installed ${changed.length} packages` : `Installed ${changed.length} package(s)`,
    packages: changed,
    diff: { before: listed(before), after: listed(coming.map(({ name, version }) => `${name}-${version}`)) },
  };
}

async function remove(pacman: Pacman, { params, checkMode }: Context): Promise<ModuleResult> {
  const installed = await pacman.installed();
  const names = (await packagesOf(pacman, params.name ?? [], installed, false))
    .map(({ name }) => name)
    .filter((name) => installed.has(name));
  if (names.length === 0) return { msg: 'package(s) already absent' };
  const args = [
    '--remove',
    ...QUIETLY,
    ...shlexSplit(params.extra_args),
    ...when(params.force, '--nodeps', '--nodeps'),
    ...names,
  ];
  const packages = (
    await pacman.rows([...args, '--print-format', '%n-%v'], 'failed to list package(s) to remove')
  ).flat();
  // pacman refuses --nosave beside --print-format.
  if (!checkMode)
    await pacman.change([...args, ...when(params.remove_nosave, '--nosave')], 'failed to remove package(s)');
  const msg = checkMode ? `Would have removed ${packages.length} packages` : `Removed ${packages.length} package(s)`;
  return { changed: true, msg, packages, diff: { before: listed(packages), after: '' } };
}
