import type { PlaybookOptions } from '../engine/options.ts';
import { openForPlaybooks, runInProject } from '../engine/run-playbooks.ts';
import { Unknown } from '../errors/unknown.ts';
import type { ToolModels } from '../module/tool-model.ts';
import { vaultedValues } from '../task/vaulted-values.ts';
import type { Forecast } from './forecast.ts';
import type { PlannedStep } from './planner.ts';

export interface PlanOptions extends PlaybookOptions {
  readonly tools: ToolModels;
  /** Really run tasks with `check_mode: false`, commands with `changed_when: false`, and all lookups. */
  readonly runsHarmless?: boolean | undefined;
  readonly onStep?: ((step: PlannedStep) => void) | undefined;
}

/** Finds what running the playbooks would change. It reads the hosts, and writes nothing there or here. */
export async function planPlaybooks(names: readonly string[], given: PlanOptions): Promise<Forecast> {
  // No other command needs them.
  const [{ World }, { Planner }] = await Promise.all([import('./world.ts'), import('./planner.ts')]);
  const world = new World(given.tools, given.runsHarmless ?? false);
  const planner = new Planner(world, given.onStep);
  const options = { ...given, check: false, step: false, isTraceless: true, gate: world };
  const project = await openForPlaybooks(names, options);
  const ending = await runInProject(project, names, options, planner).then(
    ({ status }) => ({ status }),
    (error) => (error instanceof Unknown ? { status: 'ok' as const, cutShortBy: error.cause } : Promise.reject(error)),
  );
  return {
    ...ending,
    isInDoubt: world.isInDoubt,
    machines: world.machineForecasts(),
    notes: world.notes.toSorted((a, b) => a.task.taskId - b.task.taskId),
    secrets: new Set([...vaultedValues(project.vault.plaintexts), ...world.secrets]),
  };
}
