import type { Playbook, Step, Task } from '../playbook/model.ts';
import { roleOf } from '../playbook/model.ts';
import { loadPlaybook } from '../playbook/playbook.ts';
import { bindingsOf } from '../template/bindings.ts';
import type { ProjectOptions } from './options.ts';
import { preparePlay } from './prepare-play.ts';
import type { Project } from './project.ts';
import { openForPlaybooks } from './run-playbooks.ts';

/** What a playbook would do, as far as that is known without running it. */
export interface PlaybookListing {
  readonly name: string;
  readonly plays: readonly PlayListing[];
}

export interface PlayListing {
  readonly name: string;
  readonly patterns: readonly string[];
  readonly hosts: readonly string[];
  readonly tags: readonly string[];
  readonly tasks: readonly { readonly title: string; readonly tags: readonly string[] }[];
}

/** Loads playbooks and touches no host: `--syntax-check` and the `--list-*` flags. */
export async function listPlaybooks(names: readonly string[], options: ProjectOptions): Promise<PlaybookListing[]> {
  const project = await openForPlaybooks(names, options);
  const listings: PlaybookListing[] = [];
  for (const name of names) listings.push(await listPlaybook(project, await loadPlaybook(name, project)));
  return listings;
}

async function listPlaybook(project: Project, playbook: Playbook): Promise<PlaybookListing> {
  const plays: PlayListing[] = [];
  for (const play of playbook.plays) {
    const defaults = bindingsOf(
      new Map(play.prompts.map(({ name, settings }) => [name, settings.get('default') ?? null])),
    );
    const { name, patterns, hosts, body } = await preparePlay(project, play, defaults);
    const tasks = listedTasks(body).map((task) => ({ title: listedTitle(task), tags: task.tags }));
    plays.push({ name, patterns, hosts: hosts.map((host) => host.name), tags: play.tags, tasks });
  }
  return { name: playbook.name, plays };
}

/** Ansible lists neither `rescue` nor `always`. */
function listedTasks(step: Step): Task[] {
  if (step.kind === 'block') return step.body.flatMap(listedTasks);
  return step.implicit ? [] : [step];
}

function listedTitle(task: Task): string {
  const role = roleOf(task);
  return role && task.name && task.module !== 'include_role'
    ? `${role.fullName} : ${task.name}`
    : task.name || task.action;
}
