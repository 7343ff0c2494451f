import { knownEras, versionFacts } from '../config/era.ts';
import type { Project } from '../engine/project.ts';
import { UnderstudyError } from '../errors/error.ts';
import type { Task } from '../playbook/model.ts';
import { constant } from '../template/bindings.ts';
import { toStr } from '../values/repr.ts';
import type { Value } from '../values/value.ts';
import type { Stack } from '../variables/layers.ts';
import type { Findings } from './findings.ts';

/** Tries an assertion about `ansible_version` with every version, and names the flag if the chosen one does not meet it. */
export async function checkVersionAssertion(
  project: Project,
  findings: Findings,
  task: Task,
  scope: Stack,
  conditions: readonly Value[],
): Promise<void> {
  const relevant = conditions.filter((condition) => toStr(condition).includes('ansible_version'));
  const meets = async (version: Parameters<typeof versionFacts>[0]): Promise<boolean> => {
    const trial = scope.with(new Map([['ansible_version', constant(versionFacts(version))]]));
    for (const condition of relevant)
      if (!(await project.templar.condition(condition, trial, task.origin))) return false;
    return true;
  };
  if (relevant.length === 0) return;
  try {
    const series: string[] = [];
    for (const era of knownEras()) if (await meets(era)) series.push(`2.${era.minor}`);
    const accepted = `This asserts the version of Ansible, and accepts ${series.join(', ') || 'none that Understudy knows'}`;
    if (await meets(project.era))
      findings.add('version', `${accepted}; the run stands in for ${project.era.version}`, task.origin);
    else
      findings.add(
        'error',
        `${accepted}, but the run stands in for ${project.era.version}`,
        task.origin,
        series.at(-1) && `Add --ansible-version ${series.at(-1)}.`,
      );
  } catch (error) {
    if (!(error instanceof UnderstudyError)) throw error;
    findings.add(
      'unfollowed',
      `This asserts the version of Ansible, with something that only a run knows: ${error.message}`,
      task.origin,
    );
  }
}
