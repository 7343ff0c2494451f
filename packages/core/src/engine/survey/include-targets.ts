import { join } from 'node:path';
import type { InventoryHost } from '../../inventory/inventory.ts';
import type { PlaybookServices } from '../../playbook/context.ts';
import { searchPathOf } from '../../playbook/inherited.ts';
import { type Play, roleOf, type Task } from '../../playbook/model.ts';
import type { PlayVariables } from '../../playbook/play-variables.ts';
import type { IncludeRequest } from '../../task/outcome.ts';
import { type Bindings, constant, NO_BINDINGS, withValues } from '../../template/bindings.ts';
import { isTemplate, OMIT } from '../../template/index.ts';
import { toDict } from '../../values/data.ts';
import { glob } from '../../values/glob.ts';
import { repr, toStr } from '../../values/repr.ts';
import { type Dict, sequenceItems, type Value } from '../../values/value.ts';
import { isPlainLoop } from './reach.ts';
import { ifPossible, NO_HOSTVARS } from './services.ts';

/** A file or a role: the arguments that name it, and the loop's item if that is known. */
export type Target = Pick<IncludeRequest, 'args' | 'loopVariables'>;

/** What an include may bring in. */
export interface Targets {
  readonly each: readonly Target[];
  /**
   * - `exact`: no variable has a say.
   * - `likely`: the variables say so now, and may say otherwise by then.
   * - `matching`: every file of the role that the name could come to.
   */
  readonly basis: 'exact' | 'likely' | 'matching';
}

export interface Surroundings {
  readonly services: PlaybookServices;
  readonly play: Play;
  readonly variables: PlayVariables;
  /** Those whose own variables may be read. */
  readonly hosts: readonly InventoryHost[];
}

/** The variables that no host and no task can change. */
const FIXED = /\{\{\s*(role_path|role_name|playbook_dir)\s*\}\}/g;
const EXPRESSION = /\{\{.*?\}\}/gs;

/** Undefined if only the run can tell. */
export async function targetsOf(task: Task, around: Surroundings): Promise<Targets | undefined> {
  const args: Dict = new Map([...task.args].filter(([key]) => key !== 'apply'));
  const written = [...args.values()].map(toStr).join('\n');
  if (!isTemplate(written)) return { each: [{ args, loopVariables: NO_BINDINGS }], basis: 'exact' };

  const isExact = !isTemplate(withoutFixed(written, task));
  const found = new Map<string, Target>();
  for (const host of isExact || around.hosts.length === 0 ? [undefined] : around.hosts) {
    const rendered = await ifPossible(() => renderArguments(task, args, host, around));
    if (!rendered) return matchingFiles(task);
    for (const each of rendered) found.set(repr(each.args), each);
  }
  return { each: [...found.values()], basis: isExact ? 'exact' : 'likely' };
}

/** The item of a loop over constants is as good as fixed. */
function withoutFixed(text: string, task: Task): string {
  const { loop } = task;
  const isConstant = loop && isPlainLoop(loop.lookup) && !isTemplate(repr(loop.value));
  const isItem = (expression: string): boolean => expression.slice(2, -2).trim() === loopVariableOf(task);
  return text.replace(FIXED, '').replace(EXPRESSION, (each) => (isConstant && isItem(each) ? '' : each));
}

function loopVariableOf({ loop }: Task): string {
  return toStr(loop?.control.get('loop_var') ?? 'item');
}

async function renderArguments(
  task: Task,
  args: Dict,
  host: InventoryHost | undefined,
  { services: { templar }, play, variables }: Surroundings,
): Promise<Target[]> {
  const searchPath: Bindings = new Map([['ansible_search_path', constant(searchPathOf(task, play.folder))]]);
  const scope = withValues(await variables.scope(host, task.inherited, searchPath), NO_HOSTVARS);
  const renderIn = async (values: ReadonlyMap<string, Value>): Promise<Target> => {
    const inner = withValues(scope, values);
    const rendered: Dict = new Map();
    for (const [key, written] of args) {
      const { value } = await templar.render(written, inner);
      if (value !== OMIT) rendered.set(key, value);
    }
    return { args: rendered, loopVariables: new Map(Array.from(values, ([name, value]) => [name, constant(value)])) };
  };
  const { loop } = task;
  if (!loop || !repr(args).includes(loopVariableOf(task))) return [await renderIn(new Map())];
  const items = await (loop.lookup
    ? templar.loop(loop.lookup, loop.value, scope, loop.origin, task.action)
    : templar.render(loop.value, scope));
  return Promise.all(
    (sequenceItems(items.value) ?? []).map((item) => renderIn(new Map([[loopVariableOf(task), item]]))),
  );
}

/** As for `setup-{{ ansible_os_family }}.yml`. Outside a role, the files that match need not be files of tasks. */
function matchingFiles(task: Task): Targets | undefined {
  const role = roleOf(task);
  const name = task.args.get('file');
  if (!role || typeof name !== 'string') return undefined;
  const pattern = name.replace(/^\{\{\s*role_path\s*\}\}\/tasks\//, '').replace(EXPRESSION, '*');
  if (isTemplate(pattern) || !/^[^/].*\.ya?ml$/.test(pattern) || pattern.startsWith('*/')) return undefined;
  const folder = join(role.path, 'tasks');
  const files = glob(pattern, folder).filter((file) => join(folder, file) !== task.origin?.file);
  const each = files.map((file) => ({ args: toDict({ file }), loopVariables: NO_BINDINGS }));
  return each.length > 0 ? { each, basis: 'matching' } : undefined;
}
