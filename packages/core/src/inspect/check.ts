import { answersTo } from '../engine/handlers.ts';
import { inheritedByIncluded } from '../engine/includes.ts';
import type { ProjectOptions } from '../engine/options.ts';
import { openForPlaybooks } from '../engine/run-playbooks.ts';
import { hasCode } from '../errors/error.ts';
import { suggest } from '../errors/suggest.ts';
import { type LoadContext, type PlaybookServices, tolerating } from '../playbook/context.ts';
import { findTaskFile } from '../playbook/find-task-file.ts';
import { entriesOf } from '../playbook/inherited.ts';
import type { Located } from '../playbook/located.ts';
import { contributionsOf, type Play, type Step, type Task, tasksIn } from '../playbook/model.ts';
import { PlayVariables } from '../playbook/play-variables.ts';
import { loadPlaybook } from '../playbook/playbook.ts';
import { StepLoader } from '../playbook/steps.ts';
import { NO_BINDINGS } from '../template/bindings.ts';
import { isTemplate } from '../template/index.ts';
import { parseBoolean } from '../values/convert.ts';
import { repr, toStr } from '../values/repr.ts';
import type { Dict } from '../values/value.ts';
import { type Checking, checkTask } from './check-task.ts';
import { TemplateChecker } from './check-templates.ts';
import { type Finding, Findings } from './findings.ts';

export interface CheckResult {
  readonly findings: readonly Finding[];
  readonly tasks: number;
  /** The ansible-core that a run would stand in for. */
  readonly ansibleVersion: string;
}

/** Answers "will these playbooks run?" without touching a host, or running a lookup. */
export async function checkPlaybooks(names: readonly string[], options: ProjectOptions): Promise<CheckResult> {
  const project = await openForPlaybooks(names, options);
  const findings = new Findings();
  const checking = {
    project,
    findings,
    templates: new TemplateChecker(findings),
    checkedRoles: new Set<string>(),
  };
  const { settings, files, templar, variables, modules, collections, pluginFolders, warn } = project;
  const services: PlaybookServices = {
    ...{ settings, files, templar, variables, modules, collections, pluginFolders, warn },
    deprecate: (message, origin) => findings.add('removed', message, origin),
    tolerate: findings.addError,
  };
  const checked = new Set<string>();
  for (const name of names) {
    for (const play of await tolerating(services, async () => [...(await loadPlaybook(name, services)).plays])) {
      await new PlayChecker(checking, services, play, checked).run();
    }
  }
  await tolerating(services, () => project.extensions.loadNewFolders().then(() => []));
  await checking.templates.finish(project.extensions).finally(() => project.extensions.close());
  return { findings: findings.inOrder(), tasks: checked.size, ansibleVersion: project.era.version };
}

class PlayChecker {
  private readonly context: LoadContext;
  private readonly variables: PlayVariables;
  private readonly followed = new Set<string>();
  private readonly notifications: Located[] = [];
  private isComplete = true;

  /** `checked` holds the tasks that earlier plays have checked. */
  constructor(
    private readonly checking: Checking,
    services: PlaybookServices,
    private readonly play: Play,
    private readonly checked: Set<string>,
  ) {
    const contributions = contributionsOf(play);
    this.variables = new PlayVariables(services, play, play.vars, contributions);
    this.context = {
      services,
      folder: play.folder,
      contributions,
      isDynamic: true,
      scope: (inherited) => this.variables.scope(undefined, inherited),
    };
  }

  async run(): Promise<void> {
    const { play, checking, context } = this;
    checking.project.variables.usePlaybookFolder(play.folder);
    for (const bindings of play.vars) checking.templates.variables(bindings);
    for (const { value, origin } of [...play.varsFiles, ...entriesOf(play.keywords, 'hosts')])
      checking.templates.value(value, origin);
    await this.step(play.body);
    // The list grows as included roles bring their handlers.
    for (const group of context.contributions.handlers) for (const handler of group) await this.step(handler);
    this.checkNotifications();
  }

  private async step(step: Step): Promise<void> {
    for (const task of tasksIn(step).filter(({ implicit }) => !implicit)) {
      const key = `${task.origin?.file}:${task.origin?.line}:${task.origin?.column}`;
      const scope = (): ReturnType<PlayVariables['scope']> => this.variables.scope(undefined, task.inherited);
      if (this.checked.size < this.checked.add(key).size) await checkTask(this.checking, task, this.play.folder, scope);
      this.notifications.push(...entriesOf(task.inherited.keywords, 'notify'));
      if (task.module !== 'include_tasks' && task.module !== 'include_role') continue;
      for (const included of await tolerating(this.context.services, () => this.follow(task)))
        await this.step(included);
    }
  }

  private async follow(task: Task): Promise<Step[]> {
    const { origin, isHandler } = task;
    const args: Dict = new Map([...task.args].filter(([key]) => key !== 'apply'));
    const target = toStr(args.get('file') ?? args.get('name') ?? '');
    if ([...args.values()].some((value) => isTemplate(toStr(value))))
      return this.giveUp(`Not followed, as it is only known when the task runs: ${target}`, task);

    const inherited = inheritedByIncluded(task, NO_BINDINGS);
    const loader = new StepLoader(this.context, isHandler);
    const file =
      task.module === 'include_tasks'
        ? findTaskFile({ name: target, inherited, isDynamic: true, forHandlers: isHandler }, this.context)
        : undefined;
    if (this.followed.size === this.followed.add(file ?? repr(args)).size) return [];
    try {
      const request = { name: target, origin, entry: new Map(), vars: task.vars, options: args };
      return [
        file
          ? await loader.file(file, { name: target, origin }, inherited)
          : await loader.role(request, inherited, parseBoolean(args.get('public')) ?? false),
      ];
    } catch (error) {
      // An include of something absent fails only if it is reached, and its condition may see to it that it never is.
      if (!hasCode(error, 'failed') || !task.inherited.keywords.has('when')) throw error;
      return this.giveUp(`Not followed, and fails unless its condition is false: ${error.message}`, task);
    }
  }

  private giveUp(message: string, { origin, module }: Task): Step[] {
    this.checking.findings.add('unfollowed', message, origin);
    if (module === 'include_role') this.isComplete = false;
    return [];
  }

  /** A name that no handler has is certainly wrong only if every role of the play could be read. */
  private checkNotifications(): void {
    const known = this.context.contributions.handlers.flat().flatMap(answersTo);
    const isCertain = this.isComplete && !known.some(isTemplate);
    for (const { value, origin } of this.notifications) {
      const name = toStr(value);
      if (isTemplate(name) || known.includes(name)) continue;
      this.checking.findings.add(
        isCertain ? 'error' : 'unfollowed',
        `No handler of the play${isCertain ? '' : ' that could be read'} is named '${name}', or listens to it`,
        origin,
        suggest(name, known),
      );
    }
  }
}
