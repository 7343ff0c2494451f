import { fnmatch, type Host, ModuleFailure, type ModuleResult } from '@understudy/core';
import { linesOf, READ_ONLY, runChecked } from '../../shared/commands.ts';
import { type AptContext, flags, runApt } from './apt-get.ts';
import type { AptParams } from './parameters.ts';
import { installArgument, isRemovable, isSatisfied, parseSpec, type Spec } from './plan.ts';
import { type DpkgEntry, queryDpkg, queryPolicy } from './query.ts';

const UNCHANGED = { changed: false } as const;

export function installFlags(params: AptParams): string[] {
  return flags({
    '--auto-remove': params.autoremove,
    '--no-remove': params.fail_on_autoremove,
    '--allow-unauthenticated': params.allow_unauthenticated,
    '--allow-downgrades': params.allow_downgrade,
    '--allow-change-held-packages': params.allow_change_held_packages,
  });
}

/** Replaces each name that has a wildcard by the packages that it matches. */
async function expand(host: Host, specs: readonly Spec[]): Promise<readonly Spec[]> {
  const isWild = ({ name }: Spec): boolean => /[*?[\]!]/.test(name);
  if (!specs.some(isWild)) return specs;
  const names = linesOf((await runChecked(host, ['apt-cache', 'pkgnames'], READ_ONLY)).stdout).sort();
  return specs.flatMap((spec) => {
    if (!isWild(spec)) return spec;
    const matches = names.filter((name) => fnmatch(name, spec.name));
    if (matches.length === 0) throw new ModuleFailure(`No package(s) matching '${spec.name}' available`);
    return matches.map(parseSpec);
  });
}

/** `known` is dpkg's answer about the packages named. If that shows them all installed, nothing more is asked. */
export async function install(
  context: AptContext,
  named: readonly Spec[],
  known: readonly DpkgEntry[],
): Promise<ModuleResult> {
  const { params, host } = context;
  const { state, only_upgrade: onlyUpgrade } = params;
  const latest = state === 'latest';
  if (!latest && state !== 'build-dep' && named.every((spec) => isSatisfied(spec, known))) return UNCHANGED;
  const specs = await expand(host, named);
  if (state === 'build-dep')
    return runApt(context, ['build-dep', ...installFlags(params), '--', ...specs.map(({ text }) => text)]);

  const names = specs.map(({ name }) => name);
  const [entries, policyOf] = await Promise.all([queryDpkg(host), queryPolicy(host, names, params.default_release)]);
  const wanted = specs.flatMap(
    (spec) => installArgument(spec, policyOf(spec.name), entries, { latest, onlyUpgrade }) ?? [],
  );
  if (wanted.length === 0) return UNCHANGED;
  const more = flags({ '--only-upgrade': onlyUpgrade, '--fix-broken': state === 'fixed' });
  return runApt(context, ['install', ...installFlags(params), ...more, '--', ...wanted]);
}

export async function remove(
  context: AptContext,
  named: readonly Spec[],
  known: readonly DpkgEntry[],
): Promise<ModuleResult> {
  const { purge, autoremove, allow_change_held_packages: held } = context.params;
  const matching = (spec: Spec): Spec[] =>
    /[*?[]/.test(spec.name)
      ? known.filter(({ name }) => fnmatch(name, spec.name)).map(({ name }) => parseSpec(name))
      : [spec];
  const names = named.flatMap(matching).flatMap((spec) => (isRemovable(spec, known, purge) ? spec.name : []));
  if (names.length === 0) return UNCHANGED;
  const options = flags({ '--purge': purge, '--auto-remove': autoremove, '--allow-change-held-packages': held });
  return runApt(context, ['-q', 'remove', ...options, '--', ...names]);
}

export async function upgrade(context: AptContext, kind: 'dist' | 'full' | 'safe' | 'yes'): Promise<ModuleResult> {
  const { params, host } = context;
  const thorough = kind === 'dist' || kind === 'full';
  const options = installFlags(params);
  // aptitude has none of those options.
  const aptitude = kind !== 'dist' && !params.force_apt_get && options.length === 0 && (await host.which('aptitude'));
  const outcome = await (aptitude
    ? runApt(context, [thorough ? 'full-upgrade' : 'safe-upgrade'], 'aptitude')
    : runApt(context, [...(thorough ? ['dist-upgrade'] : ['upgrade', '--with-new-pkgs']), ...options]));
  return { ...outcome, msg: outcome.stdout };
}

export async function tidy(context: AptContext, verb: 'autoremove' | 'autoclean' | 'clean'): Promise<ModuleResult> {
  const outcome = await runApt(context, [verb, ...flags({ '--purge': context.params.purge && verb === 'autoremove' })]);
  return verb === 'autoclean' ? { ...outcome, changed: /^Del /m.test(outcome.stdout) } : outcome;
}
