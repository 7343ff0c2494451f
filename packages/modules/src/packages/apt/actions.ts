import { fnmatch, type Host, ModuleFailure, type ModuleResult } from '@understudy/core';
import { linesOf, READ_ONLY, runChecked } from '../../shared/commands.ts';
import { type AptContext, AptFailure, type AptOutcome, flags, runApt } from './apt-get.ts';
import type { AptParams } from './parameters.ts';
import { floats, installArgument, isRemovable, isSatisfied, parseSpec, type Spec } from './plan.ts';
import { type DpkgEntry, queryDpkg, queryPolicy, queryProviders } from './query.ts';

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

function isWild({ name }: Spec): boolean {
  return /[*?[\]!]/.test(name);
}

/** Replaces each name that has a wildcard by the packages that it matches. */
async function expand(host: Host, specs: readonly Spec[]): Promise<readonly Spec[]> {
  if (!specs.some(isWild)) return specs;
  const names = linesOf((await runChecked(host, ['apt-cache', 'pkgnames'], READ_ONLY)).stdout).sort();
  return specs.flatMap((spec) => {
    if (!isWild(spec)) return spec;
    const matches = names.filter((name) => fnmatch(name, spec.name));
    if (matches.length === 0) throw new ModuleFailure(`No package(s) matching '${spec.name}' available`);
    return matches.map(parseSpec);
  });
}

/** What the host has of the packages that a task names. */
export interface Known {
  readonly entries: readonly DpkgEntry[];
  /** See `queryAutomatic`. */
  readonly automatic: readonly string[];
}

/** If all are known to be installed, nothing more is asked. */
export async function install(context: AptContext, named: readonly Spec[], known: Known): Promise<ModuleResult> {
  const { params, host, checkMode } = context;
  const { state } = params;
  const isDone = state !== 'latest' && named.every((spec) => !floats(spec) && isSatisfied(spec, known.entries));
  const specs = await expand(host, named);
  if (state === 'build-dep')
    return runApt(context, ['build-dep', ...installFlags(params), '--', ...specs.map(({ text }) => text)]);

  const wanted = isDone ? [] : await installArguments(context, specs);
  // A package that a task names is wanted for its own sake, so `autoremove` must leave it.
  const kept = specs.map(({ name }) => name).filter((name) => known.automatic.includes(name.replace(/:.*/, '')));
  if (kept.length > 0 && !checkMode) await runChecked(host, ['apt-mark', 'manual', ...kept]);
  if (wanted.length === 0) return UNCHANGED;
  const more = flags({ '--only-upgrade': params.only_upgrade, '--fix-broken': state === 'fixed' });
  return runApt(context, ['install', ...installFlags(params), ...more, '--', ...wanted]);
}

async function installArguments({ params, host }: AptContext, specs: readonly Spec[]): Promise<string[]> {
  const wishes = { latest: params.state === 'latest', onlyUpgrade: params.only_upgrade };
  const policies = (names: readonly string[]) => queryPolicy(host, names, params.default_release);
  const [entries, policyOf] = await Promise.all([queryDpkg(host), policies(specs.map(({ name }) => name))]);
  const argumentFor = async (spec: Spec): Promise<string | undefined> => {
    const policy = policyOf(spec.name);
    if (policy?.versions.length !== 0) return installArgument(spec, policy, entries, wishes);
    // A name without versions is a virtual package, which stands for its provider if it has one and that is installed.
    const [name, ...others] = await queryProviders(host, spec.name);
    if (name === undefined) return installArgument(spec, undefined, entries, wishes);
    if (others.length > 0 || !isSatisfied(parseSpec(name), entries))
      return installArgument(spec, policy, entries, wishes);
    return installArgument({ ...spec, name }, (await policies([name]))(name), entries, wishes);
  };
  return (await Promise.all(specs.map(argumentFor))).filter((argument) => argument !== undefined);
}

export async function remove(context: AptContext, named: readonly Spec[], { entries }: Known): Promise<ModuleResult> {
  const { purge, autoremove, allow_change_held_packages: held } = context.params;
  const matching = async (spec: Spec): Promise<readonly Spec[]> => {
    if (!isWild(spec)) return [spec];
    const names = entries.map(({ name }) => name).filter((name) => fnmatch(name, spec.name));
    // A wildcard that matches nothing at all is a mistake.
    return names.length > 0 ? names.map(parseSpec) : expand(context.host, [spec]);
  };
  const specs = (await Promise.all(named.map(matching))).flat();
  // The version goes along, so apt-get refuses one that it does not know, and `>=`.
  const unwanted = specs.flatMap((spec) => (isRemovable(spec, entries, purge) ? spec.text : []));
  if (unwanted.length === 0) return UNCHANGED;
  const options = flags({ '--purge': purge, '--auto-remove': autoremove, '--allow-change-held-packages': held });
  return runApt(context, ['-q', 'remove', ...options, '--', ...unwanted]);
}

export async function upgrade(asked: AptContext, kind: 'dist' | 'full' | 'safe' | 'yes'): Promise<ModuleResult> {
  // As in Ansible, these two hold only for the packages that a task names.
  const params = { ...asked.params, install_recommends: undefined, allow_change_held_packages: false };
  const context = { ...asked, params };
  const thorough = kind === 'dist' || kind === 'full';
  const needsAptGet = kind === 'dist' || params.force_apt_get || params.allow_unauthenticated;
  const upgrading =
    needsAptGet || !(await context.host.which('aptitude'))
      ? runApt(context, [...(thorough ? ['dist-upgrade'] : ['upgrade', '--with-new-pkgs']), ...installFlags(params)])
      : runAptitude(context, thorough ? 'full-upgrade' : 'safe-upgrade');
  const outcome = await upgrading.catch((error: unknown) => {
    // As in Ansible, the error output of an upgrade is only in the message.
    throw error instanceof AptFailure ? new AptFailure(error.message, { ...error.result, stderr: undefined }) : error;
  });
  return { ...outcome, msg: outcome.stdout, diff: outcome.changed ? outcome.diff : undefined };
}

function runAptitude(context: AptContext, verb: string): Promise<AptOutcome> {
  const { params, controller } = context;
  for (const name of ['fail_on_autoremove', 'allow_downgrade'] as const)
    if (params[name]) controller.warn(`aptitude has no option for '${name}', which is ignored.`);
  return runApt(context, [...flags({ '--allow-untrusted': params.force }), verb], 'aptitude');
}

export async function tidy(context: AptContext, verb: 'autoremove' | 'autoclean'): Promise<ModuleResult> {
  const outcome = await runApt(context, [verb, ...flags({ '--purge': context.params.purge })]);
  return verb === 'autoclean' ? { ...outcome, changed: /^Del /m.test(outcome.stdout) } : outcome;
}

export async function clean({ host, checkMode, diffMode }: AptContext): Promise<ModuleResult> {
  if (!checkMode) await runChecked(host, ['apt-get', 'clean']);
  return { changed: true, msg: '', stdout: '', stderr: '', diff: diffMode ? { prepared: '' } : {} };
}
