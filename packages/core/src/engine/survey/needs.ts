import type { Origin } from '../../errors/origin.ts';
import type { Play, Task } from '../../playbook/model.ts';
import type { PluginKind } from '../../template/api.ts';
import type { Bindings } from '../../template/bindings.ts';
import { builtInNamed, mayUseOthers, pluginsUsed } from '../../template/index.ts';
import type { Project } from '../project.ts';
import { type Gap, gapOfFault, gapOfModule, gapOfPlugin, type PluginGap } from './gaps.ts';
import { type Reach, reachOfAction, sureIf } from './reach.ts';
import { ifPossible } from './services.ts';
import { TemplateFinder, type TemplateSource } from './templates.ts';
import type { VariableFiles } from './variable-files.ts';
import type { Visit } from './walk.ts';

/** A gap that a run may fall into. */
export interface Need extends Gap {
  /** Given that its task's turn comes. */
  readonly reach: Reach;
  /** It is the module of a task that is loaded with its playbook. Ansible would not start without it. */
  readonly isStatic?: boolean;
}

function isAbsent({ module }: Task): boolean {
  return typeof module === 'object' && module.missingCollection !== undefined;
}

/** Finds what plays and tasks lack. Few templates name anything that is not built in, and only those are parsed. */
export class NeedFinder {
  private readonly templates: TemplateFinder;
  private readonly gaps = new Map<string, PluginGap | undefined>();
  private readonly suspects: TemplateSource[] = [];

  constructor(
    private readonly project: Project,
    private readonly variableFiles: VariableFiles,
  ) {
    this.templates = new TemplateFinder(project, (source) => this.suspects.push(source), mayUseOthers);
  }

  inPlay(play: Play, variables: readonly Bindings[]): Promise<Need[]> {
    this.templates.inPlay(play);
    for (const bindings of variables) this.templates.inVariables(bindings);
    return this.inSuspects();
  }

  async inTask(visit: Visit, playbookFolder: string): Promise<Need[]> {
    const { task, root, included } = visit;
    const reach = reachOfAction(task);
    if (reach === 'never') return [];
    await this.templates.inTask(task, playbookFolder);
    for (const bindings of await this.variableFiles.ofTask(task, playbookFolder)) this.templates.inVariables(bindings);

    const module = await gapOfModule(this.project, task);
    const { lookup, origin } = task.loop ?? {};
    return [
      ...(module ? [{ ...module, reach, isStatic: task === root && isAbsent(task) }] : []),
      ...(included?.faults
        .flatMap((fault) => gapOfFault(fault) ?? [])
        .map((gap) => ({ ...gap, reach: included.reach })) ?? []),
      ...(lookup ? await this.ofPlugin('lookup', lookup, origin, sureIf(!task.inherited.keywords.has('when'))) : []),
      ...(await this.inSuspects()),
    ];
  }

  private async inSuspects(): Promise<Need[]> {
    const needs: Need[] = [];
    for (const { text, form, origin, isEager } of this.suspects.splice(0)) {
      for (const use of (await ifPossible(() => pluginsUsed(text, form, origin))) ?? []) {
        const reach = sureIf(isEager && use.isUnconditional);
        needs.push(...(await this.ofPlugin(use.kind, use.name, use.origin, reach)));
      }
    }
    return needs;
  }

  private async ofPlugin(kind: PluginKind, name: string, origin: Origin | undefined, reach: Reach): Promise<Need[]> {
    if (builtInNamed(kind, name)) return [];
    const key = `${kind} ${name}`;
    if (!this.gaps.has(key)) this.gaps.set(key, await gapOfPlugin(this.project, kind, name));
    const gap = this.gaps.get(key);
    return gap ? [{ ...gap, origin, reach }] : [];
  }
}
