import type { Project } from '../engine/project.ts';
import { gapOfModule } from '../engine/survey/gaps.ts';
import { forgives } from '../engine/survey/reach.ts';
import { sourceFileOf } from '../engine/survey/templates.ts';
import type { VariableFiles } from '../engine/survey/variable-files.ts';
import { UnderstudyError } from '../errors/error.ts';
import type { ModuleReference } from '../module/registry.ts';
import type { PlaybookServices } from '../playbook/context.ts';
import { asList } from '../playbook/located.ts';
import type { Task } from '../playbook/model.ts';
import { toStr } from '../values/repr.ts';
import type { Stack } from '../variables/layers.ts';
import { checkParameters } from './check-parameters.ts';
import type { TemplateChecker } from './check-templates.ts';
import { checkVersionAssertion } from './check-versions.ts';
import type { Findings } from './findings.ts';

export interface Checking {
  readonly project: Project;
  readonly services: PlaybookServices;
  readonly findings: Findings;
  readonly templates: TemplateChecker;
  readonly variableFiles: VariableFiles;
  /** By their places, since many plays may have the same one. */
  readonly checkedTasks: Set<string | Task>;
}

export interface TaskPlace {
  /** The folder of the play's playbook. */
  readonly folder: string;
  /** No condition, `rescue` or `ignore_errors` can keep it from failing the run. */
  readonly isSure: boolean;
  /** An earlier task may write files on the controller. */
  readonly mayGetFiles: boolean;
  scope(): Promise<Stack>;
}

/** The modules that take a file of the controller's in `src`, with the folder that is searched. */
const SOURCE_FOLDERS: Readonly<Record<string, string>> = {
  'ansible.builtin.copy': 'files',
  'ansible.builtin.template': 'templates',
};

/** All that can be said of one task by itself. */
export async function checkTask(checking: Checking, task: Task, place: TaskPlace): Promise<void> {
  const { project, templates, findings, variableFiles } = checking;
  const { loop, module, origin } = task;
  await templates.finder.inTask(task, place.folder);
  for (const role of task.inherited.roles) await templates.finder.inTemplatesOf(role);
  for (const bindings of await variableFiles.ofTask(task, place.folder)) templates.finder.inVariables(bindings);
  if (loop?.lookup) templates.use({ kind: 'lookup', name: loop.lookup, origin: loop.origin });

  if (module === undefined)
    findings.add('unfollowed', `The module is only known when the task runs: ${task.action}`, origin);
  if (typeof module !== 'object') return;
  await checkModule(checking, task, module);
  checkSource(checking, task, module, place);
  if (module.name === 'ansible.builtin.assert')
    await checkVersionAssertion(project, findings, task, await place.scope(), asList(task.args.get('that')));
}

async function checkModule({ project, findings }: Checking, task: Task, reference: ModuleReference): Promise<void> {
  const gap = await gapOfModule(project, task);
  if (gap) return findings.add('error', gap.message, task.origin, gap.hint);
  const { name, file, isAction } = reference;
  const where = isAction ? 'controller' : 'host';
  if (file?.endsWith('.py'))
    findings.add('python', `The module '${name}' needs Python on the ${where} (${file})`, task.origin);
  try {
    if (file && isAction) await project.extensions.tryImport('action', file);
    checkParameters(findings, task, await reference.load());
  } catch (error) {
    if (!(error instanceof UnderstudyError)) throw error;
    findings.add('error', error.message, task.origin, error.hint);
  }
}

function checkSource({ project, findings }: Checking, task: Task, { name }: ModuleReference, place: TaskPlace): void {
  const subfolder = SOURCE_FOLDERS[name];
  const mayBeRemote = task.args.has('remote_src') || task.argsTemplate !== undefined;
  if (!subfolder || mayBeRemote || sourceFileOf(task, subfolder, place.folder, project) !== null) return;
  const isTemplate = subfolder === 'templates';
  const absent = `The ${isTemplate ? 'template' : 'file'} '${toStr(task.args.get('src') ?? '')}' does not exist`;
  // A file under a condition is often one that the user is to supply, which a template seldom is.
  const isNeeded = place.isSure || (isTemplate && !forgives(task));
  if (isNeeded && !place.mayGetFiles) findings.add('error', absent, task.origin);
  else findings.add('unfollowed', `${absent} yet`, task.origin);
}
