import { toDict } from '../values/data.ts';
import type { Dict, Value } from '../values/value.ts';
import { entriesOf, searchPathOf } from './inherited.ts';
import { KEYWORDS, type KeywordName } from './keywords.ts';
import { roleOf, type Task } from './model.ts';

const CONDITIONS: readonly KeywordName[] = ['changed_when', 'failed_when', 'until', 'notify'];

/** A task as it is written, as data with Ansible's names for its fields. `folder` is its playbook's. */
export function describeTask(task: Task, shown: { id: number | string; title: string }, folder: string): Dict {
  const { name, action, module, args, origin, isHandler } = task;
  const role = roleOf(task);
  const prefix = role && module !== 'include_role' ? `${role.fullName} : ` : '';
  return toDict({
    uuid: `task-${shown.id}`,
    title: shown.title,
    // Rendered, if that was possible.
    name: name && shown.title.slice(prefix.length),
    action,
    resolved_action: typeof module === 'object' ? module.name : module ? `ansible.builtin.${module}` : action,
    args,
    keywords: keywordsOf(task),
    path: origin ? `${origin.file}:${origin.line ?? 1}` : '',
    search_path: searchPathOf(task, folder),
    role: role ? { name: role.name, path: role.path, collection: role.collection ?? null } : null,
    is_handler: isHandler,
    is_include: module === 'include_tasks' || module === 'include_role',
  });
}

function keywordsOf({ inherited: { keywords }, loop, tags }: Task): Dict {
  const fields = Array.from(keywords, ([name, written]): [string, Value] => {
    const isList = KEYWORDS[name].inherit === 'all' || CONDITIONS.includes(name);
    const value = isList ? entriesOf(keywords, name).map((each) => each.value) : (written.at(-1)?.value ?? null);
    return [name === 'async' ? 'async_val' : name, value];
  });
  return new Map([...fields, ['tags', [...tags]], ['loop', loop?.value ?? null], ['loop_with', loop?.lookup ?? null]]);
}
