import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isFile, isFolder } from '../config/paths.ts';
import type { Project } from '../engine/project.ts';
import { UnderstudyError } from '../errors/error.ts';
import { suggest } from '../errors/suggest.ts';
import { namesOf } from '../module/check.ts';
import type { Module } from '../module/define.ts';
import type { ModuleReference } from '../module/registry.ts';
import { ModuleFailure } from '../module/result.ts';
import { searchPathOf } from '../playbook/inherited.ts';
import type { KeywordName } from '../playbook/keywords.ts';
import { asList, spread } from '../playbook/located.ts';
import type { Role, Task } from '../playbook/model.ts';
import { findSourceFile } from '../task/find-source-file.ts';
import { isTemplate } from '../template/index.ts';
import { toStr } from '../values/repr.ts';
import type { Stack } from '../variables/layers.ts';
import { originOf } from '../yaml/origins.ts';
import type { TemplateChecker } from './check-templates.ts';
import { checkVersionAssertion } from './check-versions.ts';
import type { Findings } from './findings.ts';

const CONDITIONS: readonly KeywordName[] = ['when', 'until', 'changed_when', 'failed_when'];

export interface Checking {
  readonly project: Project;
  readonly findings: Findings;
  readonly templates: TemplateChecker;
  readonly checkedRoles: Set<string>;
}

/** All that can be said of one task by itself. */
export async function checkTask(
  checking: Checking,
  task: Task,
  folder: string,
  scope: () => Promise<Stack>,
): Promise<void> {
  const { templates, findings } = checking;
  const { inherited, loop, argsTemplate, module, origin } = task;
  for (const [name, levels] of inherited.keywords) {
    for (const written of levels) {
      if (CONDITIONS.includes(name)) for (const each of spread(written)) templates.condition(each.value, each.origin);
      else if (name !== 'args' && name !== 'action' && name !== 'local_action')
        templates.value(written.value, written.origin);
    }
  }
  if (loop) templates.value(loop.value, loop.origin);
  if (loop?.lookup) templates.use('lookup', loop.lookup, loop.origin);
  if (argsTemplate) templates.value(argsTemplate.value, argsTemplate.origin);
  for (const role of inherited.roles) checkRole(checking, role);
  for (const bindings of inherited.vars) templates.variables(bindings);

  if (typeof module === 'object') await checkModule(checking, task, module, folder);
  else templates.value(task.args, origin);
  if (typeof module === 'object' && module.name === 'ansible.builtin.assert')
    await checkVersionAssertion(checking.project, findings, task, await scope(), asList(task.args.get('that')));
  if (module === undefined)
    findings.add('unfollowed', `The module is only known when the task runs: ${task.action}`, origin);
}

function checkRole({ templates, checkedRoles }: Checking, role: Role): void {
  for (const bindings of [...role.defaults, ...role.vars, role.params, role.entryVars]) templates.variables(bindings);
  const folder = join(role.path, 'templates');
  if (checkedRoles.has(role.path) || !isFolder(folder)) return;
  checkedRoles.add(role.path);
  // Which one a task uses is often computed, so all are read.
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name));
  for (const file of files.filter((each) => each.endsWith('.j2') && isFile(each))) templates.file(file);
}

async function checkModule(checking: Checking, task: Task, reference: ModuleReference, folder: string): Promise<void> {
  const { findings, templates } = checking;
  if (reference.file?.endsWith('.py'))
    findings.add('python', `The module '${task.action}' needs Python on the host (${reference.file})`, task.origin);
  const module = await reference.load().catch((error: unknown) => {
    if (!(error instanceof UnderstudyError)) throw error;
    findings.add('error', error.message, task.origin, error.hint);
  });
  for (const [key, value] of task.args) {
    const origin = originOf(task.args, key) ?? task.origin;
    if (module?.unrendered?.includes(toStr(key)))
      for (const each of spread({ value, origin })) templates.condition(each.value, each.origin);
    else templates.value(value, origin);
  }
  if (!module) return;
  checkParameters(findings, task, module);
  if (module.name === 'ansible.builtin.template') checkTemplateSource(checking, task, folder);
}

function checkParameters(findings: Findings, { args, action, origin }: Task, { parameters }: Module): void {
  const names = namesOf(parameters);
  for (const [key, value] of parameters.additionalProperties ? [] : args) {
    const [written, at] = [toStr(key), originOf(args, key) ?? origin];
    const schema = parameters.properties[names.get(written) ?? ''];
    if (!schema && !isTemplate(written) && written !== '_raw_params') {
      findings.add('error', `The module '${action}' has no parameter '${written}'`, at, suggest(written, names.keys()));
    }
    const choices = schema?.enum?.map(String);
    if (
      choices &&
      typeof value === 'string' &&
      !isTemplate(value) &&
      !choices.includes(value) &&
      !/^(True|False)$/.test(value)
    ) {
      findings.add(
        'error',
        `The parameter '${written}' of ${action} is one of ${choices.join(', ')}, not '${value}'`,
        at,
        suggest(value, choices),
      );
    }
  }
}

function checkTemplateSource({ project, templates, findings }: Checking, task: Task, folder: string): void {
  const name = task.args.get('src');
  const hasOwnSyntax = [...task.args.keys()].some((key) => toStr(key).endsWith('_string'));
  if (typeof name !== 'string' || isTemplate(name) || hasOwnSyntax) return;
  try {
    templates.file(findSourceFile('templates', name, searchPathOf(task, folder), project.settings));
  } catch (error) {
    if (!(error instanceof ModuleFailure)) throw error;
    findings.add('unfollowed', `The template '${name}' does not exist yet`, task.origin);
  }
}
