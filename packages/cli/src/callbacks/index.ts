import type { ProjectOptions, Settings } from '@understudy/core';
import type { Output } from '../output.ts';

/** The callbacks of ansible.builtin and ansible.posix that programs and pipelines rely on. Each loads when it is named. */
export function builtInCallbacks(settings: Settings, output: Output, isCheckRun: boolean): ProjectOptions['callbacks'] {
  return {
    'ansible.builtin.junit': async () => (await import('./junit.ts')).junit(settings),
    'ansible.builtin.tree': async () => (await import('./tree.ts')).tree(settings.get('TREE_DIRECTORY')),
    'ansible.posix.debug': async () => (await import('./debug.ts')).debug(settings, output, isCheckRun),
    'ansible.posix.json': async () => (await import('./json.ts')).json(settings, output, 'at the end'),
    'ansible.posix.jsonl': async () => (await import('./json.ts')).json(settings, output, 'as it goes'),
    'ansible.posix.profile_roles': async () => (await import('./profile.ts')).profileRoles(settings, output),
    'ansible.posix.profile_tasks': async () => (await import('./profile.ts')).profileTasks(settings, output),
    'ansible.posix.timer': async () => (await import('./profile.ts')).timer(output),
  };
}
