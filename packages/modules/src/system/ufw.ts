import { defineModule, type Host, ModuleFailure, unlessRefused } from '@understudy/core';
import { PLAIN_LOCALE, readText, runTool, when } from '../shared/commands.ts';
import {
  checkDirection,
  relativePosition,
  ruleWords,
  ruleWouldChange,
  settingsWouldChange,
  tuplesIn,
} from './ufw/decisions.ts';
import { UFW_PARAMETERS, type UfwParams } from './ufw/parameters.ts';

const RULE_FILES = ['/lib/ufw', '/etc/ufw', '/var/lib/ufw'].flatMap((folder) => [
  `${folder}/user.rules`,
  `${folder}/user6.rules`,
]);
const VERBS = { enabled: 'enable', disabled: 'disable', reloaded: 'reload', reset: 'reset' } as const;

/** The tool, and the commands that it has been given so far. */
class Ufw {
  readonly commands: string[] = [];

  constructor(private readonly host: Host) {}

  async run(...args: string[]): Promise<string> {
    this.commands.push(['ufw', ...args].join(' '));
    const readOnly = args[0] === 'status' || args[0] === '--dry-run';
    const { rc, stdout, stderr } = await runTool(this.host, ['ufw', ...args], { environment: PLAIN_LOCALE, readOnly });
    if (rc !== 0) throw new ModuleFailure(stderr || stdout, { commands: this.commands });
    return stdout;
  }

  async observe(): Promise<{ readonly status: string; readonly rules: string[] }> {
    const [status, ...files] = await Promise.all([
      this.run('status', 'verbose'),
      ...RULE_FILES.map((path) => unlessRefused(readText(this.host, path))),
    ]);
    return { status, rules: tuplesIn(files.join('\n')) };
  }

  async rule(params: UfwParams): Promise<string[]> {
    const { insert, insert_relative_to: anchor } = params;
    if (insert === undefined || anchor === 'zero' || params.delete) return ruleWords(params, insert);
    return ruleWords(params, relativePosition(insert, anchor, await this.run('status', 'numbered')));
  }
}

export default defineModule({
  name: 'community.general.ufw',
  summary: 'Manages the Uncomplicated Firewall: its state, policies, logging and rules.',
  notes: ['It needs ufw 0.35 or later for `comment`.'],
  parameters: UFW_PARAMETERS,
  returns: { commands: 'The ufw commands that were run.', msg: 'The status of the firewall afterwards.' },
  supportsCheckMode: true,

  async run({ params, host, checkMode }) {
    const { state, default: policy, direction, rule, logging } = params;
    checkDirection(params);
    const ufw = new Ufw(host);
    const before = await ufw.observe();
    if (checkMode) {
      const dryRun = rule && (await ufw.run('--dry-run', ...(await ufw.rule(params))));
      const ruleDiffers = dryRun !== undefined && ruleWouldChange(params, dryRun, before.rules);
      return { changed: ruleDiffers || settingsWouldChange(params, before.status), commands: ufw.commands };
    }
    if (state) await ufw.run('-f', VERBS[state]);
    if (policy) await ufw.run('default', policy, ...when(direction !== undefined, direction ?? ''));
    if (rule) await ufw.run(...(await ufw.rule(params)));
    if (logging) await ufw.run('logging', logging);
    const after = await ufw.observe();
    const changed =
      state === 'reloaded' ||
      state === 'reset' ||
      (logging !== undefined &&
        settingsWouldChange({ ...params, state: undefined, default: undefined }, before.status)) ||
      after.status !== before.status ||
      after.rules.join('\n') !== before.rules.join('\n');
    return { changed, commands: ufw.commands, msg: after.status.trimEnd() };
  },
});
