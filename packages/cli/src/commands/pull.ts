import { existsSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type RunEvent, runAdhoc, type Settings, type Status, toDict, toJson, UnderstudyError } from '@understudy/core';
import { builtinModules } from '@understudy/modules';
import { defineCommand, type Invocation } from '../command.ts';
import { RUN_FLAGS } from '../common-flags.ts';
import { type Arguments, UsageError } from '../flags.ts';
import { minimalReporter } from '../reporters/minimal.ts';
import { EXIT_CODES, pathFlag } from '../run-options.ts';
import playbook from './playbook.ts';

const { forks, ...SHARED_FLAGS } = RUN_FLAGS;
/** Those that go to the playbook. `-C` and `-f` mean other things here. */
const PLAYBOOK_FLAGS = {
  ...SHARED_FLAGS,
  check: { ...RUN_FLAGS.check, names: '--check' },
  tags: { names: '-t --tags', value: 'TAGS', help: 'run only the tasks with these tags' },
  skipTags: { names: '--skip-tags', value: 'TAGS', help: 'leave out the tasks with these tags' },
};
const FLAGS = {
  ...PLAYBOOK_FLAGS,
  url: { names: '-U --url', value: 'URL', help: 'the repository' },
  checkout: { names: '-C --checkout', value: 'VERSION', help: 'its branch, tag or commit' },
  directory: { names: '-d --directory', value: 'FOLDER', help: 'where to keep it' },
  module: { names: '-m --module-name', value: 'MODULE', help: 'git or subversion' },
  onlyIfChanged: { names: '-o --only-if-changed', help: 'run the playbook only if the repository has changed' },
  force: { names: '-f --force', help: 'run it even if the repository could not be fetched' },
  sleep: { names: '-s --sleep', value: 'SECONDS', help: 'first wait for a random time, up to this long' },
  full: { names: '--full', help: 'fetch the whole history' },
  clean: { names: '--clean', help: 'drop changes that were made in the checkout' },
  purge: { names: '--purge', help: 'remove the checkout afterwards' },
  acceptHostKey: { names: '--accept-host-key', help: "accept the repository's SSH host key" },
  verifyCommit: { names: '--verify-commit', help: "check the commit's GPG signature" },
  trackSubmodules: { names: '--track-subs', help: 'take the newest commits of submodules' },
};

type Args = Arguments<keyof typeof FLAGS>;

export default defineCommand({
  usage: 'pull -U URL [options] [PLAYBOOK...]',
  description:
    'Fetches a repository, and runs its playbook on this machine: by default HOSTNAME.yml, or else local.yml.',
  flags: FLAGS,

  async run(args, settings, invocation) {
    const { output, signal } = invocation;
    if (!args.has('url')) throw new UsageError('URL for repository not specified, use -h for help');
    const folder = resolve(pathFlag(args.last('directory')) ?? join(settings.get('ANSIBLE_HOME'), 'pull', hostname()));
    await sleep(Math.random() * (args.integer('sleep') ?? 0) * 1000, undefined, { signal });
    const status = await fetch(args, folder, settings, invocation);
    if (status === 'failed' && !args.has('force')) return EXIT_CODES.failed;
    if (status === 'failed')
      output.errorLine('[WARNING]: Unable to update repository. Continuing with (forced) run of playbook.');
    if (status === 'ok' && args.has('onlyIfChanged')) {
      output.line('Repository has not changed, quitting.');
      return 0;
    }
    const words = playbookWords(args, folder);
    // The repository's own ansible.cfg, inventory and relative paths apply.
    process.chdir(folder);
    try {
      return await playbook(words, invocation);
    } finally {
      process.chdir('/');
      if (args.has('purge')) rmSync(folder, { recursive: true });
    }
  },
});

async function fetch(args: Args, dest: string, settings: Settings, { output, signal }: Invocation): Promise<Status> {
  const module = args.last('module') ?? 'git';
  if (module !== 'git' && module !== 'subversion')
    throw new UsageError(`--module-name is git or subversion, not '${module}'`);
  const ofGit = {
    version: args.last('checkout'),
    depth: args.has('full') ? undefined : 1,
    accept_hostkey: args.enabled('acceptHostKey'),
    key_file: pathFlag(args.last('privateKey')),
    verify_commit: args.enabled('verifyCommit'),
    track_submodules: args.enabled('trackSubmodules'),
  };
  const own = module === 'git' ? ofGit : { revision: args.last('checkout'), export: !args.has('full') };
  const given = toDict({ ...own, repo: args.last('url'), dest, force: args.enabled('clean') });
  const report = minimalReporter(settings, output, false);
  let status: Status = 'failed';
  const onEvent = (event: RunEvent): void => {
    if (event.type === 'result') status = event.status;
    report(event);
  };
  const task = { pattern: 'localhost', module, args: toJson(given) };
  const extraVars = [{ ansible_connection: 'local' }];
  await runAdhoc(task, { settings, modules: builtinModules, inventory: ['localhost,'], extraVars, onEvent, signal });
  return status;
}

function playbookWords(args: Args, folder: string): string[] {
  const names = [...new Set([hostname(), hostname().replace(/\..*/, '')])];
  const usual = [...names, 'local'].map((name) => `${name}.yml`);
  const playbooks =
    args.positional.length > 0 ? args.positional : usual.filter((each) => existsSync(join(folder, each))).slice(0, 1);
  if (playbooks.length === 0)
    throw new UnderstudyError('usage', `Could not find a playbook to run: ${folder} has none of ${usual.join(', ')}`);
  const given = args.words(Object.keys(PLAYBOOK_FLAGS) as (keyof typeof PLAYBOOK_FLAGS)[]);
  // Of a flag that is repeated, the user's comes last and wins.
  return ['--connection=local', `--limit=${['localhost', ...names, '127.0.0.1'].join()}`, ...given, '--', ...playbooks];
}
