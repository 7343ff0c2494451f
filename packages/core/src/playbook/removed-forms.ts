import type { Origin } from '../errors/origin.ts';
import { isTemplate } from '../template/index.ts';
import { withoutBuiltinPrefix } from '../values/builtin-prefix.ts';
import { parseBoolean } from '../values/convert.ts';
import { toStr } from '../values/repr.ts';
import { type Dict, isDict, type Value } from '../values/value.ts';
import { copyOrigins, originOf } from '../yaml/origins.ts';
import { isKeyword } from './keywords.ts';
import { parseArguments } from './split-arguments.ts';

/** Forms that Ansible has removed are rewritten here into today's, so that no other code knows of them. */
type Deprecate = (message: string, origin: Origin | undefined) => void;

type Rewrite = (value: Value) => [string, Value][];

const REMOVED_KEYWORDS: Readonly<Record<string, [successor: string, Rewrite]>> = {
  sudo: [
    'become',
    (value) => [
      ['become', value],
      ['become_method', 'sudo'],
    ],
  ],
  sudo_user: ['become_user', (value) => [['become_user', value]]],
  su: [
    'become',
    (value) => [
      ['become', value],
      ['become_method', 'su'],
    ],
  ],
  su_user: ['become_user', (value) => [['become_user', value]]],
  always_run: ['check_mode: false', (value) => (parseBoolean(value) ? [['check_mode', false]] : [])],
};

/** The keywords of a play, role, block or task. */
export function modernKeywords(entry: Dict, deprecate: Deprecate): Dict {
  let modern = entry;
  for (const old in REMOVED_KEYWORDS) {
    const [value, removed] = [entry.get(old), REMOVED_KEYWORDS[old]];
    if (value === undefined || !removed) continue;
    deprecate(`The keyword '${old}' was removed from Ansible. Use '${removed[0]}'`, originOf(entry, old));
    modern = edited(
      modern,
      [old],
      removed[1](value).filter(([name]) => !entry.has(name)),
    );
  }
  return modern;
}

/** `include` as a play is import_playbook. */
export function modernPlay(entry: Dict, deprecate: Deprecate): Dict {
  const key = includeKey(entry);
  if (key === undefined) return modernKeywords(entry, deprecate);
  deprecate("'include' for playbooks was removed from Ansible. Use 'import_playbook'", originOf(entry));
  const { file, vars } = splitInclude(entry, key);
  return edited(
    entry,
    [key],
    [
      ['import_playbook', file],
      ['vars', vars],
    ],
  );
}

/** `include` as a task was an import, unless it had a loop or a computed name, or lay in a dynamic include. */
export function modernTask(entry: Dict, isInDynamicInclude: boolean, deprecate: Deprecate): Dict {
  const task = modernKeywords(entry, deprecate);
  const key = includeKey(task);
  if (key === undefined) return task;
  deprecate("'include' was removed from Ansible. Use 'include_tasks' or 'import_tasks'", originOf(task));
  const { file, vars } = splitInclude(task, key);
  const loops = [...task.keys()].some((name) => name === 'loop' || toStr(name).startsWith('with_'));
  const isStatic =
    parseBoolean(task.get('static') ?? null) ?? !(loops || isInDynamicInclude || isTemplate(toStr(file)));
  if (isStatic)
    return edited(
      task,
      [key, 'static'],
      [
        ['import_tasks', file],
        ['vars', vars],
      ],
    );

  const handedDown = [...task].filter(
    ([name]) => isKeyword(name, 'block') && (name === 'tags' || !isKeyword(name, 'include')),
  );
  const args = new Map<Value, Value>([
    ['file', file],
    ['apply', new Map(handedDown)],
  ]);
  const moved = handedDown.map(([name]) => name).filter((name) => name !== 'tags');
  return edited(
    task,
    [key, 'static', ...moved],
    [
      ['include_tasks', args],
      ['vars', vars],
    ],
  );
}

/** `warn` only ever silenced advice, which no Ansible gives any more. */
export function modernArguments(action: string, args: Dict, origin: Origin | undefined, deprecate: Deprecate): Dict {
  if (!args.has('warn') || !['command', 'shell'].includes(withoutBuiltinPrefix(action))) return args;
  deprecate("The parameter 'warn' of command and shell was removed from Ansible, and has no effect", origin);
  return edited(args, ['warn'], []);
}

/** `vars_prompt` was once a dict from each name to its question. */
export function modernPrompts(prompts: Value, deprecate: Deprecate): Value {
  if (!isDict(prompts) || prompts.has('name')) return prompts;
  deprecate(
    "'vars_prompt' as a dictionary of questions was removed from Ansible. Use a list with 'name' and 'prompt'",
    originOf(prompts),
  );
  return [...prompts].map(
    ([name, prompt]) =>
      new Map<Value, Value>([
        ['name', name],
        ['prompt', prompt],
      ]),
  );
}

function includeKey(entry: Dict): string | undefined {
  return ['include', 'ansible.builtin.include', 'ansible.legacy.include'].find((key) => entry.has(key));
}

/** Variables could follow the file's name, as in `include: user.yml name=ada`. */
function splitInclude(entry: Dict, key: string): { file: Value; vars: Dict } {
  const written = entry.get(key) ?? '';
  const inline = isDict(written) ? new Map(written) : parseArguments(toStr(written), false);
  const file = inline.get('_raw_params') ?? inline.get('file') ?? '';
  inline.delete(inline.has('_raw_params') ? '_raw_params' : 'file');
  const vars = entry.get('vars');
  return { file, vars: isDict(vars) ? edited(vars, [], [...inline]) : inline };
}

function edited(dict: Dict, removed: readonly Value[], added: readonly (readonly [Value, Value])[]): Dict {
  return copyOrigins(dict, new Map([...[...dict].filter(([key]) => !removed.includes(key)), ...added]));
}
