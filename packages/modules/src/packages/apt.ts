import { defineModule, ModuleFailure, type ModuleResult } from '@understudy/core';
import { clean, install, remove, tidy, upgrade } from './apt/actions.ts';
import { type AptContext, AptFailure } from './apt/apt-get.ts';
import { refreshCache } from './apt/cache.ts';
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
    const names = (params.package ?? []).map((name) => name.trim()).filter((name) => name !== '');
    const everything = state === 'latest' && names.includes('*');
    const kind = everything ? 'yes' : (params.upgrade ?? 'no');
    if (everything && names.length > 1) {
      throw new ModuleFailure('unable to install additional packages when upgrading all installed packages');
    }
    if (deb !== undefined && state !== 'present') throw new ModuleFailure('deb only supports state=present');
    const specs = everything ? [] : names.map(parseSpec);

    const cleaned = params.clean ? await clean(context) : undefined;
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
    if (specs.length === 0) return (await maintain(context)) ?? cleaned ?? { changed: cache.cache_updated, ...cache };
    if (state === 'absent') return remove(context, specs, { entries, automatic });
    const outcome = await install(context, specs, { entries, automatic }).catch((error: unknown) => {
      if (!(error instanceof AptFailure || error instanceof NoCandidate)) throw error;
      return { ...error.result, failed: true, msg: error.message };
    });
    return { ...outcome, ...cache };
  },
});

/** What a task without packages asks for. As in Ansible, one that updates the lists does nothing else. */
async function maintain(context: AptContext): Promise<ModuleResult | undefined> {
  const { update_cache, cache_valid_time, autoclean, autoremove, state } = context.params;
  if (update_cache || cache_valid_time > 0) return undefined;
  if (autoclean || autoremove) return tidy(context, autoclean ? 'autoclean' : 'autoremove');
  return state === 'absent' && !context.params.clean ? { changed: false } : undefined;
}
