import { readFileSync } from 'node:fs';
import { UnderstudyError } from '../errors/error.ts';
import type { Origin } from '../errors/origin.ts';
import type { Extensions, FoundPlugin } from '../extensions/extensions.ts';
import type { PluginKind } from '../template/api.ts';
import type { Bindings } from '../template/bindings.ts';
import { builtInPlugin, deprecationOf, hintForUnknown, isTemplate, pluginsUsed } from '../template/index.ts';
import { decodeText } from '../values/text.ts';
import { isDict, type Value } from '../values/value.ts';
import { isVaulted } from '../vault/vault.ts';
import { originOf } from '../yaml/origins.ts';
import type { Findings } from './findings.ts';

/** Parses templates without running them, and looks up the filters, tests and lookups that they name. */
export class TemplateChecker {
  private readonly seen = new Set<unknown>();
  private readonly uses: { kind: PluginKind; name: string; origin: Origin | undefined }[] = [];

  constructor(private readonly findings: Findings) {}

  value(value: Value, origin: Origin | undefined): void {
    if (typeof value === 'string' && isTemplate(value)) this.source(value, 'inline', origin);
    if (!(Array.isArray(value) || isDict(value)) || !this.isNew(value)) return;
    for (const [key, member] of value.entries()) {
      if (typeof member === 'object' || (typeof member === 'string' && isTemplate(member)))
        this.value(member, originOf(value, key) ?? origin);
    }
  }

  variables(bindings: Bindings): void {
    if (this.isNew(bindings)) for (const { value, origin } of bindings.values()) this.value(value, origin);
  }

  /** With braces inside, it is first rendered, and what it then says is not known here. */
  condition(condition: Value, origin: Origin | undefined): void {
    if (typeof condition === 'string' && condition.trim() !== '')
      this.source(condition, isTemplate(condition) ? 'inline' : 'expression', origin);
  }

  file(file: string): void {
    if (!this.isNew(file)) return;
    const bytes = readFileSync(file);
    if (!isVaulted(bytes)) this.source(decodeText(bytes), 'file', { file });
  }

  use(kind: PluginKind, name: string, origin: Origin | undefined): void {
    this.uses.push({ kind, name, origin });
  }

  /** Names are looked up last, when every role has brought its plugins. */
  async finish(extensions: Pick<Extensions<never>, 'locate'>): Promise<void> {
    const owners = new Map<string, Promise<FoundPlugin | undefined>>();
    for (const { kind, name, origin } of this.uses) {
      const key = `${kind} ${name}`;
      if (!owners.has(key) && !name.startsWith('ansible.builtin.'))
        owners.set(key, Promise.resolve(extensions.locate(kind, name)));
      if (await this.isUsers(owners.get(key), `The ${kind} '${name}'`, origin)) continue;
      const plugin = builtInPlugin(kind, name);
      const removed = deprecationOf(plugin);
      if (!plugin)
        this.findings.add('error', `There is no ${kind} named '${name}'`, origin, hintForUnknown(kind, name));
      else if (removed) this.findings.add('removed', removed, origin);
    }
  }

  private async isUsers(
    search: Promise<FoundPlugin | undefined> | undefined,
    subject: string,
    origin: Origin | undefined,
  ): Promise<boolean> {
    try {
      const file = (await search)?.file;
      if (file?.endsWith('.py'))
        this.findings.add('python', `${subject} needs Python on the controller (${file})`, origin);
      return file !== undefined;
    } catch (error) {
      if (!(error instanceof UnderstudyError)) throw error;
      this.findings.add('error', `${subject} cannot be loaded. ${error.message}`, origin);
      return true;
    }
  }

  private source(text: string, form: 'inline' | 'file' | 'expression', origin: Origin | undefined): void {
    if (form !== 'file' && !this.isNew(`${origin?.file}:${origin?.line} ${text}`)) return;
    // Inside a YAML string, the string's own place is the best that is known.
    const place = (inner: Origin | undefined): Origin | undefined => (form === 'file' ? (inner ?? origin) : origin);
    try {
      for (const use of pluginsUsed(text, form, origin?.file ?? '')) this.use(use.kind, use.name, place(use.origin));
    } catch (error) {
      if (!(error instanceof UnderstudyError)) throw error;
      this.findings.add('error', error.message, place(error.origin), error.hint);
    }
  }

  private isNew(thing: unknown): boolean {
    return this.seen.size < this.seen.add(thing).size;
  }
}
