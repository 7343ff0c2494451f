import { suggest } from '../errors/suggest.ts';
import { namesOf } from '../module/check.ts';
import type { Module } from '../module/define.ts';
import type { ParameterSchema } from '../module/schema.ts';
import type { Task } from '../playbook/model.ts';
import { isTemplate } from '../template/index.ts';
import { toStr } from '../values/repr.ts';
import type { Value } from '../values/value.ts';
import { originOf } from '../yaml/origins.ts';
import type { Findings } from './findings.ts';

/** These modules ask for some parameters themselves, in the words of Ansible's actions, so their schemas do not. */
const ALSO_REQUIRED: Readonly<Record<string, readonly string[]>> = {
  'ansible.builtin.assemble': ['src', 'dest'],
  'ansible.builtin.copy': ['dest'],
  'ansible.builtin.fetch': ['src', 'dest'],
  'ansible.builtin.template': ['src', 'dest'],
  'ansible.builtin.unarchive': ['src', 'dest'],
};

/** What is wrong with a task's arguments, whatever their templates give. */
export function checkParameters(findings: Findings, task: Task, module: Module): void {
  const { parameters } = module;
  const { args, action, origin } = task;
  const names = namesOf(parameters);
  for (const [key, value] of parameters.additionalProperties ? [] : args) {
    const [written, at] = [toStr(key), originOf(args, key) ?? origin];
    const schema = parameters.properties[names.get(written) ?? ''];
    const choices = schema && choicesUnmetBy(value, schema);
    if (choices) {
      const message = `The parameter '${written}' of ${action} is one of ${choices.join(', ')}, not '${toStr(value)}'`;
      findings.add('error', message, at, suggest(toStr(value), choices));
    }
    if (!schema && !isTemplate(written) && written !== '_raw_params' && !mayBeOmitted(value))
      findings.add('error', `The module '${action}' has no parameter '${written}'`, at, suggest(written, names.keys()));
  }
  for (const name of missingParameters(task, module))
    findings.add('error', `The module '${action}' needs the parameter '${name}'`, origin);
}

function choicesUnmetBy(value: Value, schema: ParameterSchema): string[] | undefined {
  const choices = schema.enum?.map(String);
  const isPlain = typeof value === 'string' && !isTemplate(value) && !/^(True|False)$/.test(value);
  return isPlain && choices && !choices.includes(value) ? choices : undefined;
}

function mayBeOmitted(value: Value): boolean {
  return typeof value === 'string' && isTemplate(value) && /\bomit\b/.test(value);
}

/** None if the task may get more arguments than those that it spells out. */
function missingParameters({ args, argsTemplate, inherited }: Task, { name: module, parameters }: Module): string[] {
  const written = [...args.keys()].map(toStr);
  const hasMore = argsTemplate || inherited.keywords.has('module_defaults') || args.has('_raw_params');
  if (hasMore || written.some(isTemplate)) return [];
  const given = written.map((name) => namesOf(parameters).get(name));
  return [...(parameters.required ?? []), ...(ALSO_REQUIRED[module] ?? [])].filter(
    (name) => !given.includes(name) && parameters.properties[name]?.default === undefined,
  );
}
