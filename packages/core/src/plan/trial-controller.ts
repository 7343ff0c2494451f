import type { Host } from '../connection/host.ts';
import type { ConnectionSettings } from '../connection/settings.ts';
import { type Cause, Unknown } from '../errors/unknown.ts';
import type { Controller } from '../module/controller.ts';
import { plannedByName, plannedInside, plannedOnController } from './controller-files.ts';
import type { Overlay } from './overlay/overlay.ts';
import { type Deeds, PRESUMED } from './trial-host.ts';

/** The controller that a module gets in a plan. `overlay` is the controller's own, and `local` makes its host. */
export function trialController(real: Controller, overlay: Overlay, deeds: Deeds, local: () => Host): Controller {
  const overrides: Partial<Controller> = {
    async raw(command) {
      deeds.commands.push(command);
      return PRESUMED;
    },
    connection: async (hostName) => withoutOwnTmp(await real.connection(hostName)),
    findFile(folder, name) {
      let path: string;
      try {
        path = real.findFile(folder, name);
      } catch (error) {
        dependOn(plannedByName(overlay, name));
        throw error;
      }
      dependOn(plannedOnController(overlay, path) ?? plannedInside(overlay, path));
      return path;
    },
    loadVariables(path) {
      dependOn(plannedOnController(overlay, path));
      return real.loadVariables(path);
    },
  };
  return Object.assign(Object.create(real, { local: { get: local } }), overrides);
}

function dependOn(cause: Cause | undefined): void {
  if (cause) throw new Unknown(cause);
}

/** `remote_tmp` is created when it is first needed, and would stay behind. */
export function withoutOwnTmp(settings: ConnectionSettings): ConnectionSettings {
  return { ...settings, remoteTmp: settings.systemTmpdirs?.[0] ?? '/tmp' };
}
