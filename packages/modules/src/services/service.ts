import { defineModule, type Host, ModuleFailure } from '@understudy/core';
import { managerOf } from '../shared/facts/managers.ts';
import { without } from '../shared/forward.ts';
import { manageOpenRc } from './openrc.ts';
import { SCRIPT_PARAMETERS, SERVICE_PARAMETERS } from './parameters.ts';

const NOT_FOR_SYSTEMD = ['pattern', 'runlevel', 'sleep', 'arguments', 'args'];

export default defineModule({
  name: 'ansible.builtin.service',
  summary: "Starts, stops and enables a service with the host's init system: systemd, SysV init or OpenRC.",
  notes: [
    "Any other parameter is handed to the init system's own module.",
    'OpenRC is untested against the real thing.',
  ],
  parameters: {
    properties: {
      name: { type: 'string', description: 'The service.' },
      ...SERVICE_PARAMETERS,
      ...SCRIPT_PARAMETERS,
      runlevel: {
        type: 'string',
        default: 'default',
        takesNull: true,
        description: 'The run level that `enabled` is about, for OpenRC.',
      },
      sleep: { type: 'integer', description: 'The seconds between stopping and starting, for a restart by script.' },
      use: { type: 'string', default: 'auto', description: 'The module to use, in place of what the host runs.' },
    },
    additionalProperties: true,
  },
  returns: { name: 'The service.', state: '`started` or `stopped`.', enabled: 'Whether it starts at boot.' },
  supportsCheckMode: true,
  plan: 'overlay',

  async run(context) {
    const { params, args, host, controller } = context;
    const { name } = params;
    const named =
      params.use.toLowerCase() === 'auto' ? await managerOf(context, 'service_mgr') : params.use.toLowerCase();
    const hasModule = !/(^|\.)service$/.test(named) && (await controller.parametersOf(named)) !== undefined;
    if (!hasModule && params.state === undefined && params.enabled === undefined)
      throw new ModuleFailure('one of the following is required: state, enabled');
    const manager = hasModule ? named : await installedManager(host);

    if (manager === 'openrc' && !hasModule) {
      if (name === undefined) throw new ModuleFailure('missing required arguments: name');
      return manageOpenRc({ ...context, params: { ...params, name } });
    }
    const unused = manager === 'systemd' ? NOT_FOR_SYSTEMD.filter((each) => args.has(each)) : [];
    for (const each of unused) controller.warn(`Ignoring "${each}" as it is not used in "systemd"`);
    return controller.callModule(manager, without(args, ['use', ...unused]));
  },
});

/** For a host whose first process is no init system that has a module, as in a container. */
async function installedManager(host: Host): Promise<string> {
  const [systemd, openrc] = await Promise.all([host.stat('/run/systemd/system'), host.which('rc-service')]);
  if (systemd) return 'systemd';
  return openrc ? 'openrc' : 'sysvinit';
}
