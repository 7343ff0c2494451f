import type { DnfParams } from './parameters.ts';

/** The programs, which differ in a few options. `yum` is for hosts that have no dnf. */
export type Backend = 'dnf' | 'dnf5' | 'yum';

const DOWNLOAD_FOLDER = { dnf: '--destdir', dnf5: '--setopt=destdir', yum: '--downloaddir' } as const;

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
    // Or yum succeeds when only some of the names exist.
    skip_missing_names_on_install: backend === 'yum' && !params.skip_broken ? false : undefined,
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
  return [
    params.skip_broken && (backend !== 'dnf5' || verb === 'install') ? '--skip-broken' : [],
    params.allowerasing ? '--allowerasing' : [],
    params.security && verb === 'upgrade' ? '--security' : [],
    params.bugfix && verb === 'upgrade' ? '--bugfix' : [],
    params.download_only ? '--downloadonly' : [],
    params.download_only && params.download_dir ? `${DOWNLOAD_FOLDER[backend]}=${params.download_dir}` : [],
  ].flat();
}
