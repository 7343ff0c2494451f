import { setTimeout as sleep } from 'node:timers/promises';
import { type CommandResult, type DataObject, defineModule } from '@understudy/core';
import { InitScript, startLinks, verbsFor } from './init-scripts.ts';
import { SCRIPT_PARAMETERS, SERVICE_PARAMETERS } from './parameters.ts';

export default defineModule({
  name: 'ansible.builtin.sysvinit',
  summary: 'Starts, stops and enables a service that has a script in /etc/init.d.',
  parameters: {
    properties: {
      name: { type: 'string', aliases: ['service'], description: 'The service.' },
      ...SERVICE_PARAMETERS,
      ...SCRIPT_PARAMETERS,
      runlevels: { type: 'array', items: { type: 'string' }, description: 'The run levels that `enabled` is about.' },
      sleep: { type: 'integer', default: 1, description: 'The seconds between stopping and starting, for a restart.' },
      daemonize: { type: 'boolean', default: false, description: 'Has no effect: a daemon never holds up its task.' },
    },
    required: ['name'],
    requiredOneOf: [['state', 'enabled']],
  },
  returns: { name: 'The service.', status: 'What was done for `enabled` and for the state, each under its own name.' },
  supportsCheckMode: true,

  async run({ params, host, checkMode, signal }) {
    const { name, state, enabled, runlevels = [] } = params;
    const script = new InitScript(host, name, params);
    await script.requireExists();
    const [running, ...links] = await Promise.all([
      state !== undefined && script.running(),
      ...(runlevels.length > 0 ? runlevels : ['?']).map((level) => startLinks(host, name, level)),
    ]);
    const relinks = enabled !== undefined && links.some((found) => found.length > 0 !== enabled);
    const linked = relinks && !checkMode ? await script.setEnabled(enabled, runlevels) : undefined;
    const verbs = state === undefined ? [] : verbsFor(state, running);
    let told: CommandResult | undefined;
    for (const verb of checkMode ? [] : verbs) {
      if (told) await sleep(params.sleep * 1000, undefined, { signal });
      told = await script.tell(verb);
    }
    const status = {
      enabled: { ...step(relinks, linked), runlevels: params.runlevels },
      ...(state && { [state]: step(verbs.length > 0, told) }),
    };
    return { name, changed: relinks || verbs.length > 0, status };
  },
});

function step(changed: boolean, result: CommandResult | undefined): DataObject {
  return { changed, rc: null, stdout: null, stderr: null, ...result };
}
