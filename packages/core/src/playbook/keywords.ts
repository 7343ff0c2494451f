/** Where a keyword may stand. `include` is include_tasks and include_role, which take fewer than other tasks. */
export type Level = 'play' | 'role' | 'block' | 'task' | 'include' | 'handler';

export interface KeywordSpec {
  readonly levels: readonly Level[];
  /** What tasks get of it from all that encloses them: the innermost value, every value, or nothing. */
  readonly inherit: 'innermost' | 'all' | 'never';
}

const EVERYWHERE = ['play', 'role', 'block', 'task'] as const;
const BELOW_PLAY = ['role', 'block', 'task'] as const;

const inherited = (...levels: Level[]): KeywordSpec => ({ levels, inherit: 'innermost' });
const gathered = (...levels: Level[]): KeywordSpec => ({ levels, inherit: 'all' });
const own = (...levels: Level[]): KeywordSpec => ({ levels, inherit: 'never' });

/** Every keyword of the playbook language. A handler takes a task's too. */
export const KEYWORDS = {
  any_errors_fatal: inherited(...EVERYWHERE),
  become: inherited(...EVERYWHERE),
  become_exe: inherited(...EVERYWHERE),
  become_flags: inherited(...EVERYWHERE),
  become_method: inherited(...EVERYWHERE),
  become_user: inherited(...EVERYWHERE),
  check_mode: inherited(...EVERYWHERE),
  connection: inherited(...EVERYWHERE),
  debugger: inherited(...EVERYWHERE, 'include'),
  delegate_facts: inherited(...BELOW_PLAY),
  delegate_to: inherited(...BELOW_PLAY),
  diff: inherited(...EVERYWHERE),
  ignore_errors: inherited(...EVERYWHERE, 'include'),
  ignore_unreachable: inherited(...EVERYWHERE),
  no_log: inherited(...EVERYWHERE, 'include'),
  notify: inherited('block', 'task'),
  port: inherited(...EVERYWHERE),
  remote_user: inherited(...EVERYWHERE),
  run_once: inherited(...EVERYWHERE, 'include'),
  throttle: inherited(...EVERYWHERE),
  timeout: inherited(...EVERYWHERE, 'include'),

  collections: gathered(...EVERYWHERE, 'include'),
  environment: gathered(...EVERYWHERE),
  module_defaults: gathered(...EVERYWHERE),
  tags: gathered(...EVERYWHERE, 'include'),
  when: gathered(...BELOW_PLAY, 'include'),

  name: own(...EVERYWHERE, 'include'),
  vars: own(...EVERYWHERE, 'include'),

  action: own('task', 'include'),
  args: own('task', 'include'),
  async: own('task'),
  changed_when: own('task'),
  delay: own('task'),
  failed_when: own('task'),
  listen: own('handler'),
  local_action: own('task'),
  loop: own('task', 'include'),
  loop_control: own('task', 'include'),
  poll: own('task'),
  register: own('task', 'include'),
  retries: own('task'),
  until: own('task'),

  always: own('block'),
  block: own('block'),
  rescue: own('block'),
  role: own('role'),

  fact_path: own('play'),
  force_handlers: own('play'),
  gather_facts: own('play'),
  gather_subset: own('play'),
  gather_timeout: own('play'),
  handlers: own('play'),
  hosts: own('play'),
  max_fail_percentage: own('play'),
  order: own('play'),
  post_tasks: own('play'),
  pre_tasks: own('play'),
  roles: own('play'),
  serial: own('play'),
  strategy: own('play'),
  tasks: own('play'),
  validate_argspec: own('play'),
  vars_files: own('play'),
  vars_prompt: own('play'),
} as const;

export type KeywordName = keyof typeof KEYWORDS;

export function isKeyword(name: unknown, ...levels: Level[]): name is KeywordName {
  if (typeof name !== 'string' || !Object.hasOwn(KEYWORDS, name)) return false;
  return KEYWORDS[name as KeywordName].levels.some((level) => levels.includes(level));
}

export function keywordsAt(...levels: Level[]): string[] {
  return Object.keys(KEYWORDS).filter((name) => isKeyword(name, ...levels));
}
