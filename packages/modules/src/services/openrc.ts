import type { ModuleContext, ModuleResult } from '@understudy/core';
import { runChecked } from '../shared/commands.ts';
import { InitScript } from './init-scripts.ts';
import { type ServiceState, verbFor } from './systemctl.ts';

export interface OpenRcParams {
  readonly name: string;
  readonly state?: ServiceState;
  readonly enabled?: boolean;
  readonly runlevel: string;
  readonly pattern?: string;
  readonly arguments?: string;
}

/** The `service` module on a host with OpenRC, where a link in a run level's folder enables a service. */
export async function manageOpenRc({ params, host, checkMode }: ModuleContext<OpenRcParams>): Promise<ModuleResult> {
  const { name, state, enabled, runlevel } = params;
  const script = new InitScript(host, name, params);
  await script.requireExists();
  const [link, running] = await Promise.all([
    host.stat(`/etc/runlevels/${runlevel}/${name}`),
    state && script.running(),
  ]);
  const relinks = enabled !== undefined && enabled !== (link !== undefined);
  const verb = state && verbFor(state, running ? 'active' : 'inactive');
  if (relinks && !checkMode) await runChecked(host, ['rc-update', enabled ? 'add' : 'delete', name, runlevel]);
  if (verb && !checkMode) await script.tell(verb);
  return {
    name,
    changed: relinks || verb !== undefined,
    enabled,
    state: state && (state === 'stopped' ? state : 'started'),
  };
}
