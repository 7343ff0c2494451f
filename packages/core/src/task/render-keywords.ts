import type { KeywordName } from '../playbook/keywords.ts';
import type { TaskContext } from './context.ts';

/** The keywords that say how a module runs, each with the `KeywordReader` method that reads it. */
const TYPES = new Map<KeywordName, 'boolean' | 'number' | 'string' | 'list'>([
  ['connection', 'string'],
  ['port', 'number'],
  ['remote_user', 'string'],
  ['no_log', 'boolean'],
  ['ignore_errors', 'boolean'],
  ['ignore_unreachable', 'boolean'],
  ['check_mode', 'boolean'],
  ['diff', 'boolean'],
  ['timeout', 'number'],
  ['become', 'boolean'],
  ['become_method', 'string'],
  ['become_user', 'string'],
  ['become_flags', 'string'],
  ['become_exe', 'string'],
  ['async', 'number'],
  ['delay', 'number'],
  ['poll', 'number'],
  ['retries', 'number'],
  ['delegate_facts', 'boolean'],
  ['notify', 'list'],
]);

/**
 * Renders them all before the module runs, as Ansible does. So a faulty one stops the task before it changes anything,
 * even if it would never be needed, and none of them sees the task's own result.
 */
export async function renderKeywords(context: TaskContext, except?: readonly KeywordName[]): Promise<TaskContext> {
  const keywords = context.keywords.remembering();
  for (const name of context.inputs.task.inherited.keywords.keys()) {
    const type = TYPES.get(name);
    if (type && !except?.includes(name)) await keywords[type](name);
  }
  return { ...context, keywords };
}
