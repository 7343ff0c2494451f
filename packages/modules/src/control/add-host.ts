import { defineModule, splitPort } from '@understudy/core';

const OWN_PARAMETERS = ['name', 'hostname', 'groupname', 'groups'];

export default defineModule({
  name: 'ansible.builtin.add_host',
  summary: 'Adds a host to the inventory of this run. Every other parameter becomes one of its variables.',
  parameters: {
    properties: {
      name: { type: 'string', aliases: ['host', 'hostname'], description: 'Its name, optionally with `:PORT`.' },
      groups: {
        type: 'array',
        items: { type: 'string' },
        aliases: ['group', 'groupname'],
        description: 'The groups to put it in.',
      },
    },
    required: ['name'],
    additionalProperties: true,
  },
  returns: { add_host: 'The name, groups and variables.' },
  supportsCheckMode: true,
  kind: 'controller',
  oncePerBatch: true,

  run({ params, args, controller }) {
    const { name, port } = splitPort(params.name);
    const groups = [...new Set(params.groups?.map((group) => group.trim()).filter(Boolean))];
    const variables = new Map([...args].filter(([key]) => !OWN_PARAMETERS.some((own) => own === key)));
    if (port !== undefined) variables.set('ansible_ssh_port', port);
    return {
      changed: controller.addHost(name, groups, variables),
      add_host: { host_name: name, groups, host_vars: variables },
    };
  },
});
