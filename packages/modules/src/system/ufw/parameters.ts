import type { ParamsOf } from '@understudy/core';

export const UFW_PARAMETERS = {
  properties: {
    state: {
      type: 'string',
      enum: ['enabled', 'disabled', 'reloaded', 'reset'],
      description: 'What to do with the firewall as a whole.',
    },
    default: {
      type: 'string',
      enum: ['allow', 'deny', 'reject'],
      aliases: ['policy'],
      description: 'The policy for traffic in `direction`.',
    },
    logging: { type: 'string', enum: ['full', 'high', 'low', 'medium', 'off', 'on'], description: 'How much to log.' },
    direction: {
      type: 'string',
      enum: ['in', 'incoming', 'out', 'outgoing', 'routed'],
      description: 'The direction of the rule or policy.',
    },
    rule: { type: 'string', enum: ['allow', 'deny', 'limit', 'reject'], description: 'The verdict of a rule.' },
    delete: { type: 'boolean', default: false, description: 'Remove the rule.' },
    route: { type: 'boolean', default: false, description: 'The rule is for forwarded packets.' },
    insert: { type: 'integer', description: 'The number that the rule should have.' },
    insert_relative_to: {
      type: 'string',
      enum: ['zero', 'first-ipv4', 'last-ipv4', 'first-ipv6', 'last-ipv6'],
      default: 'zero',
      description: 'The rule from which `insert` counts.',
    },
    interface: { type: 'string', aliases: ['if'], description: 'The interface, in `direction`.' },
    interface_in: { type: 'string', aliases: ['if_in'], description: 'The interface that packets arrive on.' },
    interface_out: { type: 'string', aliases: ['if_out'], description: 'The interface that packets leave by.' },
    log: { type: 'boolean', default: false, description: 'Log new connections that match.' },
    from_ip: { type: 'string', default: 'any', aliases: ['from', 'src'], description: 'The source address.' },
    from_port: { type: 'string', description: 'The source port.' },
    to_ip: { type: 'string', default: 'any', aliases: ['dest', 'to'], description: 'The destination address.' },
    to_port: { type: 'string', aliases: ['port'], description: 'The destination port.' },
    proto: {
      type: 'string',
      enum: ['ah', 'any', 'esp', 'ipv6', 'tcp', 'udp', 'gre', 'igmp', 'vrrp'],
      aliases: ['protocol'],
      description: 'The protocol.',
    },
    name: { type: 'string', aliases: ['app'], description: 'An application profile.' },
    comment: { type: 'string', description: 'A comment for the rule.' },
  },
  mutuallyExclusive: [
    ['name', 'proto', 'logging'],
    ['direction', 'interface_in'],
    ['direction', 'interface_out'],
  ],
  requiredOneOf: [['state', 'default', 'rule', 'logging']],
  dependentRequired: { interface: ['direction'] },
} as const;

export type UfwParams = ParamsOf<typeof UFW_PARAMETERS>;
