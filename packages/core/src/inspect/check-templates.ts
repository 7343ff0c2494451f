import type { Project } from '../engine/project.ts';
import { gapUnlessBuiltIn } from '../engine/survey/gaps.ts';
import { TemplateFinder, type TemplateSource } from '../engine/survey/templates.ts';
import { UnderstudyError } from '../errors/error.ts';
import type { PluginKind } from '../template/api.ts';
import { builtInPlugin, deprecationOf, type PluginUse, pluginsUsed } from '../template/index.ts';
import type { Finding, Findings } from './findings.ts';

type Use = Omit<PluginUse, 'isUnconditional'>;
type Verdict = Omit<Finding, 'origin'>;

/** Parses templates without running them, and looks up the filters, tests and lookups that they name. */
export class TemplateChecker {
  readonly finder: TemplateFinder;
  private readonly uses: Use[] = [];

  constructor(
    private readonly project: Project,
    private readonly findings: Findings,
  ) {
    this.finder = new TemplateFinder(project, (source) => this.parse(source));
  }

  use(use: Use): void {
    this.uses.push(use);
  }

  /** Names are looked up last, when every role has brought its plugins. */
  async finish(): Promise<void> {
    const verdicts = new Map<string, Verdict | undefined>();
    for (const { kind, name, origin } of this.uses) {
      const key = `${kind} ${name}`;
      if (!verdicts.has(key)) verdicts.set(key, await this.verdictOn(kind, name));
      const verdict = verdicts.get(key);
      if (verdict) this.findings.add(verdict.kind, verdict.message, origin, verdict.hint);
    }
  }

  private async verdictOn(kind: PluginKind, name: string): Promise<Verdict | undefined> {
    try {
      const isCore = name.startsWith('ansible.builtin.') && builtInPlugin(kind, name);
      const file = isCore ? undefined : (await this.project.extensions.locate(kind, name))?.file;
      if (file?.endsWith('.py')) {
        await this.project.extensions.tryImport(kind, file);
        return { kind: 'python', message: `The ${kind} '${name}' needs Python on the controller (${file})` };
      }
      if (file !== undefined) return undefined;
    } catch (error) {
      if (!(error instanceof UnderstudyError)) throw error;
      return { kind: 'error', message: error.message, hint: error.hint };
    }
    const gap = gapUnlessBuiltIn(this.project, kind, name);
    if (gap) return { kind: 'error', message: gap.message, hint: gap.hint };
    const removed = deprecationOf(builtInPlugin(kind, name));
    return removed === undefined ? undefined : { kind: 'removed', message: removed };
  }

  private parse({ text, form, origin }: TemplateSource): void {
    try {
      this.uses.push(...pluginsUsed(text, form, origin));
    } catch (error) {
      if (!(error instanceof UnderstudyError)) throw error;
      this.findings.add('error', error.message, error.origin ?? origin, error.hint);
    }
  }
}
