import { ignore } from '../concurrency/promises.ts';
import { unlessRefused } from '../connection/host-error.ts';
import type { Cause } from '../errors/unknown.ts';
import { resolveConnection } from '../task/connection.ts';
import { type TaskContext, targetOf } from '../task/context.ts';
import type { Dict } from '../values/value.ts';
import { machineKey } from './machine.ts';
import type { PlannedTurn } from './planned-turn.ts';
import { createTrialHost, Deeds } from './trial-host.ts';

/** The arguments by which modules name the file that they make or change. */
const DESTINATIONS = ['dest', 'path', 'creates', 'removes'];

/**
 * For a task that the overlay has not seen: makes unknown the files that its arguments name. A folder that is there stays
 * known, or one archive in `/usr` would hide all that is below.
 */
export async function blurDestinations(
  context: TaskContext,
  turn: PlannedTurn,
  args: Dict,
  cause: Cause,
): Promise<void> {
  const paths = DESTINATIONS.map((name) => args.get(name))
    .filter((path) => typeof path === 'string')
    .filter((path) => /^[/~]/.test(path));
  const settings = paths.length > 0 ? await resolveConnection(context, targetOf(context)).catch(ignore) : undefined;
  if (!settings) return;
  const { services, folder } = context.inputs;
  const [{ world }, author] = [turn, await turn.authorFor(context)];
  const machine = world.machine(machineKey(settings));
  const lease = services.connections.lease(settings, {
    environment: {},
    localDirectory: folder,
    signal: services.signal,
  });
  const host = createTrialHost({ real: lease.host, machine, world, author, deeds: new Deeds(), treatment: 'reads' });
  const blur = async (given: string): Promise<void> => {
    const path = await host.expandPath(given);
    const [real, info] = await Promise.all([host.realPath(path), unlessRefused(host.stat(path, { follow: true }))]);
    if (info?.type !== 'directory') machine.overlay.unknowns.set(real, cause);
  };
  // A path that is unknown already, or a host that cannot be asked, leaves nothing to do.
  await Promise.all(paths.map((path) => blur(path).catch(ignore)));
  await lease.release();
}
