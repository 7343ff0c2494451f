import { dirname, resolve } from 'node:path';
import { isFolder } from '../config/paths.ts';
import type { ProjectOptions } from '../engine/options.ts';
import type { Project } from '../engine/project.ts';
import { openForPlaybooks } from '../engine/run-playbooks.ts';
import { surveyServices } from '../engine/survey/services.ts';
import { VariableFiles } from '../engine/survey/variable-files.ts';
import { UnderstudyError } from '../errors/error.ts';
import { type PlaybookServices, tolerating } from '../playbook/context.ts';
import type { Play } from '../playbook/model.ts';
import { loadPlay } from '../playbook/play.ts';
import { loadPlaybook } from '../playbook/playbook.ts';
import { toDict } from '../values/data.ts';
import { PlaybookChecker } from './check-play.ts';
import type { Checking } from './check-task.ts';
import { TemplateChecker } from './check-templates.ts';
import { type Finding, Findings } from './findings.ts';

export interface CheckResult {
  readonly findings: readonly Finding[];
  readonly tasks: number;
  /** The ansible-core that a run would stand in for. */
  readonly ansibleVersion: string;
}

/** Answers "will these playbooks run?" without touching a host. A folder among the names is taken for a role. */
export async function checkPlaybooks(names: readonly string[], options: ProjectOptions): Promise<CheckResult> {
  const pathOf = (name: string): string => resolve(options.settings.cwd, name);
  const isRole = (name: string): boolean => isFolder(pathOf(name));
  const project = await openForPlaybooks(
    names.filter((name) => !isRole(name)),
    options,
  );
  const checking = startChecking(project);
  const { findings, services, templates, checkedTasks } = checking;
  try {
    for (const name of names) {
      const load = async (): Promise<Play[]> =>
        isRole(name) ? [await playOfRole(pathOf(name), services)] : [...(await loadPlaybook(name, services)).plays];
      await new PlaybookChecker(checking, isRole(name)).check(await tolerating(services, load));
    }
    await tolerating(services, () => project.extensions.loadNewFolders().then(() => []));
    await templates.finish();
  } finally {
    await project.extensions.close();
  }
  return { findings: findings.inOrder(), tasks: checkedTasks.size, ansibleVersion: project.era.version };
}

function startChecking(project: Project): Checking {
  const findings = new Findings();
  return {
    project,
    findings,
    services: surveyServices(project, {
      deprecate: (message, origin) => findings.add('removed', message, origin),
      tolerate: findings.addError,
    }),
    templates: new TemplateChecker(project, findings),
    variableFiles: new VariableFiles(project),
    checkedTasks: new Set(),
  };
}

/** A play that does nothing but list the role. The roles that it needs are looked for beside it. */
function playOfRole(path: string, services: PlaybookServices): Promise<Play> {
  if (!['tasks', 'meta', 'defaults'].some((part) => isFolder(resolve(path, part))))
    throw new UnderstudyError('role-not-found', `${path} is neither a playbook nor a role`);
  const entry = toDict({ hosts: 'all', gather_facts: false, roles: [path] });
  return loadPlay(entry, { folder: dirname(path), keywords: new Map(), vars: [] }, services);
}
