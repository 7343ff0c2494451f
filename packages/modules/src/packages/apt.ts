import { defineModule, ModuleFailure, type ModuleResult } from '@understudy/core';
import { clean, install, remove, tidy, upgrade } from './apt/actions.ts';
import { type AptContext, AptFailure } from './apt/apt-get.ts';
import { type CacheState, refreshCache } from './apt/cache.ts';
import { installFiles } from './apt/files.ts';
import { APT_PARAMETERS } from './apt/parameters.ts';
import { NoCandidate, parseSpec } from './apt/plan.ts';
import { queryAutomatic, queryDpkg } from './apt/query.ts';

export default defineModule({
  name: 'ansible.builtin.apt',
  summary: 'Installs, upgrades and removes packages on Debian and its kin.',
  notes: ['It drives apt-get and dpkg, so python3-apt is neither needed nor installed.'],
  parameters: { properties: APT_PARAMETERS, mutuallyExclusive: [['deb', 'package', 'upgrade']] },
  returns: {
    cache_updated: 'Whether the lists of packages changed.',
    cache_update_time: 'When they last did, in seconds since the epoch.',
    stdout: 'What apt-get printed, if it ran.',
    stderr: 'Its errors.',
  },
  supportsCheckMode: true,
  plan: 'overlay',

  async run(context) {
    const { params, host } = context;
    const { state, deb } = params;
    const names = (params.package ?? []).map((name) => name.trim());
    const everything = state === 'latest' && names.includes('*');
    const kind = everything ? 'yes' : (params.upgrade ?? 'no');
    if (everything && names.length > 1) {
      throw new ModuleFailure('unable to install additional packages when upgrading all installed packages');
    }
    if (deb !== undefined && state !== 'present') throw new ModuleFailure('deb only supports state=present');
    // In any other state, a lone `*` names no package.
    const specs = names.filter((name) => name !== '*').map(parseSpec);

    const cleaned = params.clean ? await clean(context) : undefined;
    // As in Ansible, a task that only cleans neither updates the lists nor removes packages.
    if (cleaned && names.length === 0 && kind === 'no' && deb === undefined) return cleaned;
    const [cache, entries, automatic] = await Promise.all([
      refreshCache(context),
      specs.length > 0
        ? queryDpkg(
            host,
            specs.map(({ name }) => name),
          )
        : [],
      specs.length > 0 ? queryAutomatic(host) : [],
    ]);
    if (kind !== 'no') return upgrade(context, kind);
    if (deb !== undefined) return installFiles(context, deb);
    if (names.length === 0 && (params.update_cache || params.cache_valid_time > 0))
      return { changed: cache.cache_updated, ...cache };
    if (specs.length === 0) return maintain(context, cache);
    if (state === 'absent') return remove(context, specs, { entries, automatic });
    const outcome = await install(context, specs, { entries, automatic }).catch((error: unknown) => {
      if (!(error instanceof AptFailure || error instanceof NoCandidate)) throw error;
      return { ...error.result, failed: true, msg: error.message };
    });
    return { ...outcome, ...cache };
  },
});

/** What a task without packages asks for. */
async function maintain(context: AptContext, cache: CacheState): Promise<ModuleResult> {
  const { autoclean, autoremove, state } = context.params;
  if (autoclean || autoremove) return tidy(context, autoclean ? 'autoclean' : 'autoremove');
  return { changed: false, ...(state !== 'absent' && cache) };
}
