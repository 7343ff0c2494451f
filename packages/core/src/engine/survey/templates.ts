import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isFolder } from '../../config/paths.ts';
import type { Origin } from '../../errors/origin.ts';
import { ModuleFailure } from '../../module/result.ts';
import type { PlaybookServices } from '../../playbook/context.ts';
import { entriesOf, searchPathOf } from '../../playbook/inherited.ts';
import type { KeywordName } from '../../playbook/keywords.ts';
import { asList } from '../../playbook/located.ts';
import { type Play, type Role, roleOf, type Task } from '../../playbook/model.ts';
import { findSourceFile } from '../../task/find-source-file.ts';
import type { Bindings } from '../../template/bindings.ts';
import { isTemplate, type SourceForm } from '../../template/index.ts';
import { toStr } from '../../values/repr.ts';
import { isDict, type Value } from '../../values/value.ts';
import { originOf } from '../../yaml/origins.ts';
import { isPlainLoop, reachOfAction } from './reach.ts';
import { ifPossible } from './services.ts';

export interface TemplateSource {
  readonly text: string;
  readonly form: SourceForm;
  readonly origin: Origin | undefined;
  /** It is rendered whenever its task's turn comes. */
  readonly isEager: boolean;
}

const CONDITIONS: readonly KeywordName[] = ['when', 'until', 'changed_when', 'failed_when'];
/** What these hold is found among the task's arguments and variables. */
const SEEN_ELSEWHERE: readonly KeywordName[] = ['args', 'action', 'local_action', 'loop', 'vars'];
/** The parameters that take expressions without braces. */
const EXPRESSIONS: Readonly<Record<string, string>> = {
  'ansible.builtin.assert': 'that',
  'ansible.builtin.debug': 'var',
};

/** Working out a line and a column takes time, and few of them are needed. */
type Place = () => Origin | undefined;

/** Finds the templates in plays and tasks that are `wanted`. What many tasks share is given to `found` once. */
export class TemplateFinder {
  private readonly seen = new Set<unknown>();

  constructor(
    private readonly services: Pick<PlaybookServices, 'settings' | 'files'>,
    private readonly found: (source: TemplateSource) => void,
    private readonly isWanted: (text: string, form: SourceForm) => boolean = () => true,
  ) {}

  inPlay(play: Play): void {
    for (const bindings of play.vars) this.inVariables(bindings);
    for (const written of [...play.varsFiles, ...entriesOf(play.keywords, 'hosts')])
      this.inValue(written.value, () => written.origin, false);
  }

  inVariables(bindings: Bindings): void {
    if (this.isNew(bindings))
      for (const { value, origin } of bindings.values()) this.inValue(value, () => origin, false);
  }

  async inTask(task: Task, playbookFolder: string): Promise<void> {
    const { inherited, loop, argsTemplate, module, args } = task;
    const isSure = reachOfAction(task) === 'sure';
    this.inKeywords(task);
    if (loop) this.inValue(loop.value, () => loop.origin, !inherited.keywords.has('when') && isPlainLoop(loop.lookup));
    if (argsTemplate) this.inValue(argsTemplate.value, () => argsTemplate.origin, isSure);
    for (const bindings of inherited.vars) this.inVariables(bindings);
    for (const role of inherited.roles.filter((each) => this.isNew(each)))
      for (const bindings of [...role.defaults, ...role.vars, role.params, role.entryVars]) this.inVariables(bindings);

    const name = typeof module === 'object' ? module.name : '';
    for (const [key, value] of args) {
      const place: Place = () => originOf(args, key) ?? task.origin;
      if (key === EXPRESSIONS[name]) this.inConditions(value, place, isSure && key === 'that');
      else this.inValue(value, place, isSure && key !== 'apply' && name !== 'ansible.builtin.assert');
    }
    if (name === 'ansible.builtin.template') await this.inTemplateFiles(task, playbookFolder, isSure);
  }

  async inTemplatesOf({ path }: Role): Promise<void> {
    const folder = join(path, 'templates');
    if (!this.isNew(folder) || !isFolder(folder)) return;
    for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' }))
      if (name.endsWith('.j2')) await this.inFile(join(folder, name), false);
  }

  private inKeywords({ inherited: { keywords }, loop }: Task): void {
    for (const [name, levels] of keywords) {
      if (SEEN_ELSEWHERE.includes(name)) continue;
      for (const written of levels.filter((each) => this.isNew(each))) {
        const isFirst = name === 'when' && written === levels[0] && !loop;
        if (CONDITIONS.includes(name)) this.inConditions(written.value, () => written.origin, isFirst);
        else this.inValue(written.value, () => written.origin, false);
      }
    }
  }

  /** Of a list of conditions, only the first is sure to be evaluated. One with braces is rendered before that. */
  private inConditions(conditions: Value, place: Place, isEager: boolean): void {
    for (const [index, text] of asList(conditions).entries()) {
      if (typeof text !== 'string' || text.trim() === '') continue;
      const own: Place = () => (Array.isArray(conditions) && originOf(conditions, index)) || place();
      this.offer(text, isTemplate(text) ? 'inline' : 'expression', own, isEager && index === 0);
    }
  }

  private inValue(value: Value, place: Place, isEager: boolean): void {
    if (typeof value === 'string' && isTemplate(value)) this.offer(value, 'inline', place, isEager);
    if (!(Array.isArray(value) || isDict(value)) || !(isEager || this.isNew(value))) return;
    for (const [key, member] of value.entries()) this.inValue(member, () => originOf(value, key) ?? place(), isEager);
  }

  /** Where the name is computed, any template of the role may be meant. */
  private async inTemplateFiles(task: Task, playbookFolder: string, isEager: boolean): Promise<void> {
    const named = sourceFileOf(task, 'templates', playbookFolder, this.services);
    if ([...task.args.keys()].some((key) => toStr(key).endsWith('_string'))) {
      // With delimiters of its own, it cannot be read as the others are.
      this.seen.add(named);
      return;
    }
    if (named) return this.inFile(named, isEager);
    const role = roleOf(task);
    if (role && named === undefined) await this.inTemplatesOf(role);
  }

  private async inFile(file: string, isEager: boolean): Promise<void> {
    if (!(this.isNew(file) || isEager)) return;
    const text = await ifPossible(() => this.services.files.text(file));
    if (text !== undefined) this.offer(text, 'file', () => ({ file }), isEager);
  }

  private offer(text: string, form: SourceForm, place: Place, isEager: boolean): void {
    if (this.isWanted(text, form)) this.found({ text, form, origin: place(), isEager });
  }

  private isNew(thing: unknown): boolean {
    return this.seen.size < this.seen.add(thing).size;
  }
}

/** The file on the controller that a task's `src` names. Null if there is none; undefined if the name is computed. */
export function sourceFileOf(
  task: Task,
  subfolder: string,
  playbookFolder: string,
  { settings }: Pick<PlaybookServices, 'settings'>,
): string | null | undefined {
  const written = task.args.get('src');
  if (typeof written !== 'string') return undefined;
  const name = written.replace(/^\{\{\s*role_path\s*\}\}/, (whole) => roleOf(task)?.path ?? whole);
  if (isTemplate(name)) return undefined;
  try {
    return findSourceFile(subfolder, name, searchPathOf(task, playbookFolder), settings);
  } catch (error) {
    if (error instanceof ModuleFailure) return null;
    throw error;
  }
}
