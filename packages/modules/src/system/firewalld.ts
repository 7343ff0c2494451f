import { type CommandResult, defineModule, type Host, ModuleFailure } from '@understudy/core';
import { PLAIN_LOCALE, READ_ONLY, runTool, when } from '../shared/commands.ts';
import { FIREWALLD_PARAMETERS, type FirewalldParams } from './firewalld/parameters.ts';
import { type Scope, type Setting, settingOf } from './firewalld/settings.ts';

const TOOLS: Readonly<Record<Scope, readonly string[]>> = {
  runtime: ['firewall-cmd'],
  permanent: ['firewall-cmd', '--permanent'],
  offline: ['firewall-offline-cmd'],
};

/** The exit codes with which `firewall-cmd` says that it cannot reach the daemon, or D-Bus. */
const NOT_RUNNING = [252, 36];

const ABOUT_SERVICES =
  'Services are defined by port/tcp relationship and named as they are in /etc/services (on most systems)';

interface Answer {
  readonly scope: Scope;
  readonly result: CommandResult;
}

export default defineModule({
  name: 'ansible.posix.firewalld',
  summary: 'Manages the zones of firewalld, and what they allow.',
  notes: ['It uses `firewall-cmd`, or `firewall-offline-cmd` while the daemon is stopped.'],
  parameters: FIREWALLD_PARAMETERS,
  returns: { msg: 'What was done.' },
  supportsCheckMode: true,

  async run({ params, host, checkMode }) {
    if (params.offline && !params.permanent)
      throw new ModuleFailure('offline cannot be enabled unless permanent changes are allowed');
    const setting = settingOf(params);
    const answers = await observe(host, params, setting);
    const stale = answers.filter(({ result }) => !setting.isMet(result));
    const changed = stale.length > 0;
    if (changed && checkMode) return { changed };

    for (const { scope } of stale) {
      const result = await runTool(host, [...TOOLS[scope], ...setting.change(scope)], { environment: PLAIN_LOCALE });
      if (result.rc !== 0) throw refusal({ scope, result }, params);
    }
    const offline = answers.some(({ scope }) => scope === 'offline');
    const messages = [
      answers.length > 1 ? 'Permanent and Non-Permanent(immediate) operation' : operationOf(params),
      ...(changed ? setting.messages(params.zone ?? (await defaultZone(host, offline))) : []),
      ...when(offline, '(offline operation: only on-disk configs were altered)'),
    ];
    return { changed, msg: messages.join(', ') };
  },
});

async function observe(host: Host, params: FirewalldParams, setting: Setting): Promise<Answer[]> {
  const ask = async (scope: Scope): Promise<Answer> => ({
    scope,
    result: await runTool(host, [...TOOLS[scope], ...setting.query], READ_ONLY),
  });
  const immediate = params.immediate || !params.permanent;
  let answers = await Promise.all([
    ...(params.permanent ? [ask('permanent')] : []),
    ...(immediate ? [ask('runtime')] : []),
  ]);
  if (answers.some(({ result }) => NOT_RUNNING.includes(result.rc))) {
    if (immediate && !params.offline)
      throw new ModuleFailure(
        'firewall is not currently running, unable to perform immediate actions without a running firewall daemon',
      );
    answers = [await ask('offline')];
  }
  if (setting.storedOnly && answers.some(({ scope }) => scope === 'runtime')) {
    throw new ModuleFailure(
      "Zone operations must be permanent. Make sure you didn't set the 'permanent' flag to 'false' or the 'immediate' flag to 'true'.",
    );
  }
  // A query that is answered with "no" exits with 1, and so does a tool that crashed. Advice may come before the answer.
  const failed = answers.find(({ result }) => result.rc !== 0 && !/^no$/m.test(result.stdout));
  if (failed) throw refusal(failed, params);
  return answers;
}

async function defaultZone(host: Host, offline: boolean): Promise<string> {
  return (
    await runTool(host, [...TOOLS[offline ? 'offline' : 'runtime'], '--get-default-zone'], READ_ONLY)
  ).stdout.trim();
}

function operationOf({ permanent }: FirewalldParams): string {
  return `${permanent ? 'Permanent' : 'Non-permanent'} operation`;
}

function refusal({ scope, result }: Answer, params: FirewalldParams): ModuleFailure {
  const cause = (result.stderr || result.stdout).trim().replace(/^Error: /, '');
  const source = scope === 'offline' ? '' : 'org.fedoraproject.FirewallD1.Exception: ';
  const hint = cause.startsWith('INVALID_SERVICE') ? ` ${operationOf(params)}, ${ABOUT_SERVICES}` : '';
  return new ModuleFailure(`ERROR: Exception caught: ${source}${cause}${hint}`);
}
