import {
  type CommandResult,
  defineModule,
  evenInCheckMode,
  type Host,
  ModuleFailure,
  type ModuleResult,
  type ParamsOf,
  type RunOptions,
  repr,
} from '@understudy/core';
import { linesOf, PLAIN_LOCALE, READ_ONLY, readText, runTool, when, wordsOf } from '../shared/commands.ts';

const parameters = {
  properties: {
    name: { type: 'array', items: { type: 'string' }, description: 'The packages.' },
    state: {
      type: 'string',
      enum: ['present', 'installed', 'absent', 'removed', 'latest'],
      default: 'present',
      description: 'Whether they should be installed, and whether at their newest.',
    },
    update_cache: { type: 'boolean', default: false, description: 'Fetch the indexes first.' },
    upgrade: { type: 'boolean', default: false, description: 'Upgrade every package.' },
    available: {
      type: 'boolean',
      default: false,
      description: 'In an upgrade, prefer what the repositories have to what is held.',
    },
    repository: {
      type: 'array',
      items: { type: 'string' },
      description: "Repositories to use in place of the system's.",
    },
    no_cache: { type: 'boolean', default: false, description: 'Use no local cache.' },
    world: {
      type: 'string',
      default: '/etc/apk/world',
      description: 'The file that lists the packages that were asked for.',
    },
  },
  requiredOneOf: [['name', 'update_cache', 'upgrade']],
  mutuallyExclusive: [['name', 'upgrade']],
} as const;

type Params = ParamsOf<typeof parameters>;

class Apk {
  constructor(
    readonly host: Host,
    readonly params: Params,
    readonly checkMode: boolean,
  ) {}

  run(args: readonly string[], options: RunOptions = READ_ONLY): Promise<CommandResult> {
    const { repository = [], no_cache } = this.params;
    const sources = [
      ...repository.flatMap((url) => ['--repository', url]),
      ...when(repository.length > 0, '--repositories-file', '/dev/null'),
    ];
    return runTool(evenInCheckMode(this.host), ['apk', ...when(no_cache, '--no-cache'), ...sources, ...args], options);
  }

  /** Changes packages, or in check mode pretends to. */
  async transact(
    verb: string,
    args: readonly string[],
    complaint: string,
  ): Promise<{ stdout: string; stderr: string; packages: string[] }> {
    const { rc, stdout, stderr } = await this.run([verb, ...when(this.checkMode, '--simulate'), ...args], {
      isolated: true,
      environment: PLAIN_LOCALE,
    });
    const packages = [...stdout.matchAll(/^\(\s*\d+\/\d+\)\s+\S+\s+(\S+)/gm)].map(([, name = '']) => name);
    if (rc !== 0) throw new ModuleFailure(complaint, { stdout, stderr, packages });
    return { stdout, stderr, packages };
  }

  async installed(names: readonly string[]): Promise<string[]> {
    const answers = await Promise.all(names.map((name) => this.run(['info', '--installed', name])));
    return names.filter((_, at) => answers[at]?.rc === 0);
  }

  /** A virtual package has no versions, so it is as old as what it depends on. */
  async outdated(name: string): Promise<string[]> {
    const [described, depends] = await Promise.all([
      this.run(['-v', 'info', '--description', name]),
      this.run(['info', '--depends', name]),
    ]);
    const names = described.stdout.includes('virtual meta package') ? linesOf(depends.stdout).slice(1) : [name];
    const versions = await Promise.all(names.map((each) => this.run(['version', each])));
    return names.filter((_, at) => /^\S+\s+<\s/m.test(versions[at]?.stdout ?? ''));
  }
}

export default defineModule({
  name: 'community.general.apk',
  summary: "Installs, upgrades and removes Alpine's packages.",
  parameters,
  returns: { packages: 'The packages that were changed.' },
  supportsCheckMode: true,

  async run({ params, host, checkMode }) {
    const { name: names = [], state } = params;
    if (names.some((name) => name.trim() === ''))
      throw new ModuleFailure('Package name(s) cannot be empty or whitespace-only');
    const apk = new Apk(host, params, checkMode);
    if (params.update_cache) {
      const { rc, stdout, stderr } = await apk.run(['update'], {});
      if (rc !== 0) throw new ModuleFailure('could not update package db', { stdout, stderr });
      if (names.length === 0 && !params.upgrade)
        return { changed: true, msg: 'updated repository indexes', stdout, stderr };
    }
    if (!params.upgrade) return state === 'absent' || state === 'removed' ? remove(apk, names) : install(apk, names);
    const result = await apk.transact('upgrade', when(params.available, '--available'), 'failed to upgrade packages');
    const changed = result.packages.length > 0;
    return { changed, msg: changed ? 'upgraded packages' : 'packages already upgraded', ...result };
  },
});

async function install(apk: Apk, names: readonly string[]): Promise<ModuleResult> {
  const world = wordsOf((await readText(apk.host, apk.params.world)) ?? '');
  const isAskedFor = (name: string): boolean =>
    world.some((entry) => entry === name || entry.replace(/[@=<>~].*/, '') === name);
  const candidates = apk.params.state === 'latest' ? names.filter(isAskedFor) : [];
  const outdated = (await Promise.all(candidates.map((name) => apk.outdated(name)))).flat();
  const wanted = [...names.filter((name) => !isAskedFor(name)), ...outdated];
  if (wanted.length === 0) return { changed: false, msg: 'package(s) already installed' };
  const result = await apk.transact(
    'add',
    [...when(outdated.length > 0, '--upgrade'), ...wanted],
    `failed to install ${repr(wanted)}`,
  );
  return { changed: true, msg: `installed ${repr(wanted)} package(s)`, ...result };
}

async function remove(apk: Apk, names: readonly string[]): Promise<ModuleResult> {
  const installed = await apk.installed(names);
  if (installed.length === 0) return { changed: false, msg: 'package(s) already removed' };
  const complaint = `failed to remove ${repr(installed)} package(s)`;
  const result = await apk.transact('del', ['--purge', ...installed], complaint);
  // apk succeeds, and keeps the package, if another depends on it.
  if (!apk.checkMode && (await apk.installed(installed)).length > 0) throw new ModuleFailure(complaint, result);
  return { changed: true, msg: `removed ${repr(installed)} package(s)`, ...result };
}
