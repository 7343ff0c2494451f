import { fault } from '../../values/fault.ts';
import { toStr } from '../../values/repr.ts';
import { PyFunction } from '../../values/signature.ts';
import { type Dict, sequenceItems, type Value } from '../../values/value.ts';
import type { NodeOf } from '../syntax/tree.ts';
import { undefinedValue } from '../undefined.ts';
import { type Execute, Frame, type Template } from './frame.ts';
import { Namespace } from './globals.ts';
import { joinAsText } from './results.ts';

// How templates use one another: include, import, extends and block.

/** Runs a template in its top frame, and then whatever it extends. */
export function runTemplate(template: Template, frame: Frame, out: Value[]): undefined {
  if (template.blocks.size > 0) addBlocks(frame, template);
  const start = out.length;
  template.body(frame, out);
  const parent = frame.lineage?.parent;
  if (!frame.lineage || !parent) return;
  frame.lineage.parent = undefined;
  // A child prints only through the blocks that its parent calls for.
  out.length = frame.lineage.printedBefore ?? start;
  frame.run.context.deeper(() => runTemplate(parent, frame, out));
}

function addBlocks(frame: Frame, template: Template): void {
  frame.lineage ??= { blocks: new Map() };
  const self: Dict = new Map();
  for (const [name, body] of template.blocks)
    frame.lineage.blocks.set(name, [...(frame.lineage.blocks.get(name) ?? []), body]);
  for (const [name, versions] of frame.lineage.blocks) self.set(name, blockFunction(name, versions, frame));
  frame.set('self', new Namespace(self, 'TemplateReference'));
}

export function extend(frame: Frame, name: Value, out: readonly Value[]): undefined {
  if (frame.lineage?.parent) throw fault('extended multiple times');
  frame.lineage = {
    blocks: frame.lineage?.blocks ?? new Map(),
    parent: find(frame, name) ?? notFound(name),
    printedBefore: out.length,
  };
}

export function runBlock({ name, scoped, required }: NodeOf<'block'>, frame: Frame, out: Value[]): undefined {
  const { top } = frame;
  if (top.lineage?.parent) return;
  const versions = top.lineage?.blocks.get(name) ?? [];
  if (required && versions.length < 2) throw fault(`Required block '${name}' not found`);
  runVersion(name, versions, scoped ? frame : top, out);
}

function runVersion(name: string, [body, ...inherited]: readonly Execute[], home: Frame, out: Value[]): undefined {
  const frame = home.child();
  frame.set(
    'super',
    inherited.length > 0
      ? blockFunction(name, inherited, home)
      : undefinedValue(`there is no parent block called '${name}'.`),
  );
  frame.run.context.deeper(() => body?.(frame, out));
}

function blockFunction(name: string, versions: readonly Execute[], home: Frame): PyFunction {
  return new PyFunction(name, () => home.capture((_, out) => runVersion(name, versions, home, out)), 'BlockReference');
}

export function include(node: NodeOf<'include'>, name: Value, frame: Frame, out: Value[]): undefined {
  const template = find(frame, name);
  if (template) runOther(template, node.withContext, frame, out);
  else if (!node.ignoreMissing) notFound(name);
}

/** An imported template. As text, it is what the template printed. */
class TemplateModule extends Namespace {
  constructor(
    exported: Dict,
    private readonly printed: readonly Value[],
  ) {
    super(exported, 'TemplateModule');
  }

  override str(): string {
    return joinAsText(this.printed);
  }
}

export function importNames({ names, withContext }: NodeOf<'import'>, name: Value, frame: Frame): undefined {
  const printed: Value[] = [];
  const { locals = new Map() } = runOther(find(frame, name) ?? notFound(name), withContext, frame, printed);
  const exported: Dict = new Map([...locals].filter(([key]) => !key.startsWith('_')));
  if (typeof names === 'string') frame.set(names, new TemplateModule(exported, printed));
  for (const [key, alias] of typeof names === 'string' ? [] : names) {
    const value = exported.get(key);
    frame.set(
      alias,
      value === undefined
        ? undefinedValue(`the template '${toStr(name)}' does not export the requested name '${key}'`)
        : value,
    );
  }
}

function runOther(template: Template, withContext: boolean, from: Frame, out: Value[]): Frame {
  const frame = withContext ? from.child() : new Frame(from.run, undefined, false);
  from.run.context.deeper(() => runTemplate(template, frame, out));
  return frame;
}

/** `names` is one name, or a list of which the first that exists is taken. */
function find({ run }: Frame, names: Value): Template | undefined {
  for (const name of sequenceItems(names) ?? [names]) {
    const template = run.context.findTemplate(toStr(name), run.folders(), run.template.syntax);
    if (template) return template;
  }
  return undefined;
}

function notFound(name: Value): never {
  throw fault(`TemplateNotFound: ${toStr(name)}`);
}
