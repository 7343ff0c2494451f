import { relative } from 'node:path';
import { UnderstudyError } from '../../errors/error.ts';
import { formatOrigin } from '../../errors/origin.ts';
import type { PlaybookServices } from '../../playbook/context.ts';
import type { Play, Playbook } from '../../playbook/model.ts';
import { loadPlaybook } from '../../playbook/playbook.ts';
import type { Project } from '../project.ts';
import { Forecast, type SurveyedPlay } from './forecast.ts';
import { type Gap, gapOfFault } from './gaps.ts';
import { type Need, NeedFinder } from './needs.ts';
import { hostsOfPlay, mayBeLocal } from './play-hosts.ts';
import { surveyServices } from './services.ts';
import { VariableFiles } from './variable-files.ts';
import { walkPlay } from './walk.ts';

export interface LookAheadOptions {
  readonly startAtTask: string | undefined;
  /** Any task may be left out, as with `--step` and `--resume`. */
  readonly maySkipAny: boolean;
}

/**
 * Says what a run lacks before it touches a host. It throws if the run is sure to come to something missing, and warns
 * once of all that it may come to. `later` names the playbooks that follow, which are not loaded for good until then.
 */
export async function lookAhead(
  project: Project,
  first: Playbook,
  later: readonly string[],
  { startAtTask, maySkipAny }: LookAheadOptions,
): Promise<void> {
  const forecast = new Forecast(startAtTask);
  await project.pluginFolders.provisionally(async () => {
    const services = surveyServices(project, { deprecate: () => {} });
    const { plays, gap } = await loadLater(later, services);
    const surveyed = await survey([...first.plays, ...plays], project, services);
    if (!gap && !surveyed.some(hasNeeds)) return;
    for (const play of surveyed) forecast.add(play);
    if (gap) forecast.addUnloadable(gap);
  });

  const sure = forecast.needs.filter(({ reach }) => reach === 'sure' && !maySkipAny);
  const others = forecast.needs.filter((need) => !sure.some(({ message }) => message === need.message));
  const { cwd } = project.settings;
  if (others.length > 0) project.warn(`The run will fail if it comes to one of these:${listOf(others, cwd)}`);
  if (sure.length === 0) return;
  throw new UnderstudyError('parse', `The run was not started, since it would fail at this:${listOf(sure, cwd)}`, {
    origin: sure[0]?.origin,
    hint: 'To run it all the same, set UNDERSTUDY_LOOK_AHEAD=false.',
  });
}

/** As far as the first that cannot be loaded. */
async function loadLater(
  names: readonly string[],
  services: PlaybookServices,
): Promise<{ plays: Play[]; gap?: Gap | undefined }> {
  const plays: Play[] = [];
  try {
    for (const name of names) plays.push(...(await loadPlaybook(name, services)).plays);
    return { plays };
  } catch (error) {
    if (!(error instanceof UnderstudyError)) throw error;
    return { plays, gap: gapOfFault(error) };
  }
}

function hasNeeds({ needs, tasks }: SurveyedPlay): boolean {
  return needs.length > 0 || tasks.some((task) => task.needs.length > 0);
}

async function survey(plays: readonly Play[], project: Project, services: PlaybookServices): Promise<SurveyedPlay[]> {
  const walked = [];
  for (const play of plays) {
    const { visits } = await walkPlay(play, services, { tags: project.tags });
    walked.push({ play, visits, hosts: await hostsOfPlay(play, project, services) });
  }
  // Plugins are looked for only now, when every role has brought its own.
  const variableFiles = new VariableFiles(project);
  const finder = new NeedFinder(project, variableFiles);
  const surveyed: SurveyedPlay[] = [];
  for (const { play, visits, hosts } of walked) {
    const variables = [...play.vars, ...(await variableFiles.ofPlay(play, hosts ?? []))];
    const needs = await finder.inPlay(play, variables);
    const tasks = [];
    for (const visit of visits) tasks.push({ visit, needs: await finder.inTask(visit, play.folder) });
    surveyed.push({ play, hosts, needs, tasks, isLocal: !hosts?.length || mayBeLocal(hosts, variables, project) });
  }
  return surveyed;
}

/** One line for each cause, at the first place that has it. */
function listOf(needs: readonly Need[], cwd: string): string {
  const lines = new Map<string, string>();
  for (const { message, hint, origin } of needs) {
    const place = origin ? `${formatOrigin({ file: relative(cwd, origin.file), line: origin.line })}: ` : '';
    const sentences = [message.replace(/\.?$/, '.'), hint].filter(Boolean).join(' ');
    if (!lines.has(message)) lines.set(message, `\n  ${place}${sentences}`);
  }
  return [...lines.values()].join('');
}
