import type { TemplateEnvironment } from '../api.ts';
import { Registry } from '../registry.ts';
import { INLINE_SYNTAX, type Syntax } from '../syntax/tokenizer.ts';
import { Answers } from './answers.ts';
import { compileBareExpression, compileTemplate } from './compile.ts';
import type { Template } from './frame.ts';
import { ReuseTree } from './reuse.ts';

/** What all the renders of one templar have in common. */
export class Shared {
  readonly registry = new Registry();
  readonly variables = new ReuseTree();
  readonly libraries = new Answers();
  private readonly inlines = new Map<string, Template>();
  private readonly expressions = new Map<string, Template>();
  private readonly texts = new Map<string, Template>();
  private readonly files = new Map<string, { source: string; template: Template }>();

  constructor(readonly environment: TemplateEnvironment) {}

  inline(source: string): Template {
    return this.inlines.get(source) ?? remember(this.inlines, source, compileTemplate(source, INLINE_SYNTAX));
  }

  expression(source: string): Template {
    const { strictConditions } = this.environment.dialect;
    return (
      this.expressions.get(source) ??
      remember(this.expressions, source, compileBareExpression(source, strictConditions))
    );
  }

  /** One that a plugin has read or made. */
  text(source: string, syntax: Syntax): Template {
    const key = `${JSON.stringify(syntax)}${source}`;
    return this.texts.get(key) ?? remember(this.texts, key, compileTemplate(source, syntax));
  }

  /** The source is compared, since a playbook may write a template and then use it. */
  file(path: string, source: string, syntax: Syntax): Template {
    const key = `${path}\0${JSON.stringify(syntax)}`;
    const known = this.files.get(key);
    return (
      known?.source === source
        ? known
        : remember(this.files, key, { source, template: compileTemplate(source, syntax, path) })
    ).template;
  }
}

function remember<T>(cache: Map<string, T>, key: string, value: T): T {
  cache.set(key, value);
  return value;
}
