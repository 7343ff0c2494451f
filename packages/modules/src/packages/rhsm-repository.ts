import { defineModule, fnmatch, ModuleFailure, splitLines } from '@understudy/core';
import { listRecords, manage, requireRoot } from './rhsm/manager.ts';

export default defineModule({
  name: 'community.general.rhsm_repository',
  summary: 'Enables and disables the repositories of a Red Hat subscription.',
  parameters: {
    properties: {
      name: {
        type: 'array',
        items: { type: 'string' },
        description: 'The ids of the repositories, or patterns of them.',
      },
      state: {
        type: 'string',
        enum: ['enabled', 'disabled'],
        default: 'enabled',
        description: 'Whether they should be used.',
      },
      purge: { type: 'boolean', default: false, description: 'Disable all others.' },
    },
    required: ['name'],
  },
  returns: { repositories: 'Every repository afterwards: its `id`, `name`, `url`, and whether it is `enabled`.' },
  supportsCheckMode: true,

  async run({ params, host, checkMode }) {
    await requireRoot(host);
    const before = (await listRecords(host, ['repos', '--list'], 'Repo ID')).map((record) => ({
      id: record.get('Repo ID') ?? '',
      name: record.get('Repo Name') ?? '',
      url: record.get('Repo URL') ?? '',
      enabled: record.get('Enabled') === '1',
    }));
    if (before.length === 0) throw new ModuleFailure('This system has no repositories available through subscriptions');
    const unknown = params.name.find((pattern) => !before.some(({ id }) => fnmatch(id, pattern)));
    if (unknown !== undefined) {
      const message = `${unknown} is not a valid repository ID`;
      throw new ModuleFailure(message, { results: [message] });
    }
    const isNamed = (id: string): boolean => params.name.some((pattern) => fnmatch(id, pattern));
    const repositories = before.map((each) => ({
      ...each,
      enabled: isNamed(each.id) ? params.state === 'enabled' : each.enabled && !params.purge,
    }));
    const switched = repositories
      .filter(({ enabled }, at) => enabled !== before[at]?.enabled)
      .sort((a, b) => Number(isNamed(b.id)) - Number(isNamed(a.id)));
    const options = switched.map(({ id, enabled }) => `--${enabled ? 'enable' : 'disable'}=${id}`);
    const printed = switched.length > 0 && !checkMode ? await manage(host, 'repos', ...options) : undefined;

    const tell = (id: string, enabled: boolean): string =>
      `Repository '${id}' is ${enabled ? 'enabled' : 'disabled'} for this system`;
    const side = (after: boolean): string =>
      switched.map(({ id, enabled }) => `${tell(id, enabled === after)}\n`).join('');
    return {
      changed: switched.length > 0,
      results:
        printed !== undefined
          ? splitLines(printed)
          : repositories
              .filter((each) => isNamed(each.id) || switched.includes(each))
              .map(({ id, enabled }) => tell(id, enabled)),
      repositories,
      diff: {
        before: side(false),
        after: side(true),
        before_header: 'RHSM repositories',
        after_header: 'RHSM repositories',
      },
    };
  },
});
