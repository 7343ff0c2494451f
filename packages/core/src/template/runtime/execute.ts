import { toStr } from '../../values/repr.ts';
import { MarkedText, type Value } from '../../values/value.ts';
import { countTrailingNewlines } from './compile.ts';
import { runTemplate } from './composition.ts';
import { Frame, type Runtime, type Template } from './frame.ts';
import type { Join } from './results.ts';

/** Runs a compiled template from its start to its result. */
export function execute(context: Runtime, template: Template, join: Join, folders: () => readonly string[]): Value {
  const frame = new Frame({ context, template, join, folders, variables: new Map() });
  if (!context.environment.dialect.defersErrors) for (const name of template.outerNames) frame.variable(name);
  const out: Value[] = [];
  runTemplate(template, frame, out);
  const result = join(out);
  if (template.trailingNewlines === 0 || !(typeof result === 'string' || result instanceof MarkedText)) return result;
  // Jinja drops a last newline, and trim_blocks may drop another. Ansible puts them back.
  const lost = template.trailingNewlines - countTrailingNewlines(toStr(result));
  return lost > 0 ? toStr(result) + template.syntax.newline.repeat(lost) : result;
}
