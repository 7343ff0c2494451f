import { isTemplate } from '../template/index.ts';
import { toStr } from '../values/repr.ts';
import type { Value } from '../values/value.ts';
import type { LoadContext } from './context.ts';
import { asList, parseError } from './located.ts';
import type { Block, Inherited, Step } from './model.ts';

/** `--tags` and `--skip-tags`. */
export interface TagSelection {
  readonly only: readonly string[];
  readonly skip: readonly string[];
}

/** The tags of every level. They may be templates, though not ones that need a host. */
export async function tagsOf(inherited: Inherited, context: LoadContext): Promise<string[]> {
  const tags = new Set<string>();
  for (const { value, origin } of inherited.keywords.get('tags') ?? []) {
    if (typeof value !== 'string' && !Array.isArray(value))
      throw parseError('tags must be specified as a list', { origin });
    for (const tag of typeof value === 'string' && !isTemplate(value)
      ? value.split(',').map((each) => each.trim())
      : flatten(value)) {
      const rendered = isTemplate(tag)
        ? await context.services.templar.render(tag, await context.scope(inherited), origin)
        : undefined;
      for (const each of rendered ? flatten(rendered.value) : [tag]) tags.add(each);
    }
  }
  return [...tags];
}

function flatten(value: Value): string[] {
  return asList(value).flatMap((each) => (Array.isArray(each) ? flatten(each) : [toStr(each)]));
}

/** The block without the tasks that the selection leaves out. */
export function selectByTags(block: Block, selection: TagSelection): Block {
  const select = (steps: readonly Step[]): Step[] =>
    steps.flatMap((step): Step[] => {
      if (step.kind === 'block') return [selectByTags(step, selection)];
      return (step.implicit && step.module === 'meta') || isSelected(step.tags, selection) ? [step] : [];
    });
  // A `rescue` that tags have emptied rescues nothing. An emptied block stays, since it parts the tasks around it.
  const [rescue = [], always = []] = [block.rescue, block.always]
    .map(select)
    .map((steps) => (steps.some(hasTasks) ? steps : []));
  return { ...block, body: select(block.body), rescue, always };
}

function hasTasks(step: Step): boolean {
  return step.kind === 'task' || [step.body, step.rescue, step.always].some((steps) => steps.some(hasTasks));
}

export function isSelected(tags: readonly string[], { only, skip }: TagSelection): boolean {
  const isTagged = tags.some((tag) => tag !== 'untagged');
  const isNamedIn = (names: readonly string[]): boolean =>
    (isTagged ? tags : ['untagged']).some((tag) => names.includes(tag));
  const byDefault = only.includes('all') || (only.includes('tagged') && isTagged);
  if (!(tags.includes('always') || isNamedIn(only) || (byDefault && !tags.includes('never')))) return false;
  if (skip.includes('all')) return tags.includes('always') && !skip.includes('always');
  return !isNamedIn(skip) && !(skip.includes('tagged') && isTagged);
}
