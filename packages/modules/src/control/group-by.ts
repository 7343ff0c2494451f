import { defineModule, toStr } from '@understudy/core';

export default defineModule({
  name: 'ansible.builtin.group_by',
  summary: 'Puts the host in a group, for later plays to target.',
  parameters: {
    saysInvalidOptions: true,
    properties: {
      key: { type: 'string', description: "The group's name. Spaces become dashes." },
      parents: { default: 'all', description: 'A group, or a list of groups, to put the new one in.' },
    },
    required: ['key'],
  },
  returns: { add_group: 'The group.', parent_groups: 'Its parents.' },
  supportsCheckMode: true,
  kind: 'controller',

  run({ params, controller }) {
    const dashed = (name: string): string => name.replaceAll(' ', '-');
    const group = dashed(params.key);
    const parents = (Array.isArray(params.parents) ? params.parents : [params.parents]).map(toStr).map(dashed);
    return { changed: controller.addToGroup(group, parents), add_group: group, parent_groups: parents };
  },
});
