import { type CommandResult, ModuleFailure } from '@understudy/core';
import type { DnfParams } from './parameters.ts';

/** The programs, which differ in a few options. `yum` is for hosts that have no dnf. */
export type Backend = 'dnf' | 'dnf5' | 'yum';

/** A list may also be written with commas inside its items. */
export function splitCommas(items: readonly string[]): string[] {
  return items.flatMap((item) => item.split(',')).flatMap((item) => item.trim() || []);
}

/** The program and the options that go before any of its commands. */
export function baseCommand(backend: Backend, params: DnfParams): string[] {
  const each = (option: string, values: readonly string[]): string[] =>
    splitCommas(values).map((value) => `--${option}=${value}`);
  const given = (option: string, value: string | undefined): string[] => (value ? [`--${option}=${value}`] : []);
  const best = params.nobest === undefined ? params.best : !params.nobest;
  const settings = {
    clean_requirements_on_remove: params.autoremove,
    best,
    install_weak_deps: params.install_weak_deps || backend === 'yum' ? undefined : false,
    localpkg_gpgcheck: params.disable_gpg_check ? undefined : true,
    sslverify: params.sslverify ? undefined : false,
  };
  return [
    backend,
    given('config', params.conf_file),
    given('installroot', params.installroot === '/' ? undefined : params.installroot),
    given('releasever', params.releasever),
    each('disablerepo', params.disablerepo),
    each('enablerepo', params.enablerepo),
    each('disableplugin', params.disable_plugin),
    each('enableplugin', params.enable_plugin),
    each('exclude', params.exclude),
    given(
      backend === 'dnf5' ? 'setopt=disable_excludes' : 'disableexcludes',
      params.disable_excludes?.replace(/^all$/, backend === 'dnf5' ? '*' : 'all'),
    ),
    Object.entries(settings).flatMap(([name, value]) =>
      value === undefined ? [] : `--setopt=${name}=${Number(value)}`,
    ),
    params.disable_gpg_check ? '--nogpgcheck' : [],
    params.cacheonly ? '--cacheonly' : [],
  ].flat();
}

/** The options that follow a command. */
export function commandOptions(backend: Backend, verb: string, params: DnfParams): string[] {
  if (verb !== 'install' && verb !== 'upgrade') return [];
  const lenient =
    backend === 'dnf5' ? ['--skip-unavailable', ...(verb === 'install' ? ['--skip-broken'] : [])] : ['--skip-broken'];
  return [
    params.skip_broken ? lenient : [],
    params.allowerasing ? '--allowerasing' : [],
    params.security && verb === 'upgrade' ? '--security' : [],
    params.bugfix && verb === 'upgrade' ? '--bugfix' : [],
    params.download_only ? '--downloadonly' : [],
    params.download_only && params.download_dir
      ? `--${backend === 'yum' ? 'downloaddir' : 'destdir'}=${params.download_dir}`
      : [],
  ].flat();
}

/** What a transaction's table lists, as `Installed: NAME-VERSION.ARCH` and `Removed: ...`. */
export function plannedChanges(output: string): string[] {
  const sections = output.matchAll(
    /^(Installing|Upgrading|Updating|Downgrading|Reinstalling|Removing)[a-z /]*:\n((?: .*\n)+)/gm,
  );
  return [...sections].flatMap(([, heading, rows = '']) =>
    // A long name has the rest of its row on the next line.
    [...rows.matchAll(/^ (\S+)\s+(\w+)\s+(?:\d+:)?(\d\S*)/gm)].map(
      ([, name, architecture, version]) =>
        `${heading === 'Removing' ? 'Removed' : 'Installed'}: ${name}-${version}.${architecture}`,
    ),
  );
}

/** A failed transaction, in Ansible's words. */
export function failureOf({ stdout, stderr }: CommandResult): ModuleFailure {
  const missing = [...(stdout + stderr).matchAll(/^No (?:match for argument: (.+)|package (\S+) available\.)$/gm)];
  const failures = [...new Set(missing.map(([, name, old]) => `No package ${name ?? old} available.`))];
  const reason = stderr.replace(/^[\s\S]*?^Error: /m, '').trimEnd();
  const other = /Problem( \d+)?:/.test(stderr) ? `Depsolve Error occurred: ${reason}` : reason;
  return new ModuleFailure(failures.length > 0 ? 'Failed to install some of the specified packages' : other, {
    failures,
    results: [],
    rc: 1,
  });
}
