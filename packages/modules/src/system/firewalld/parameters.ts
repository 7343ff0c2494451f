import type { ParamsOf } from '@understudy/core';

export const FIREWALLD_PARAMETERS = {
  properties: {
    state: {
      type: 'string',
      enum: ['absent', 'disabled', 'enabled', 'present'],
      description:
        'Whether the zone should have the setting. `present` and `absent` are for a zone itself, or its target.',
    },
    zone: { type: 'string', description: "The zone. By default, firewalld's default zone." },
    permanent: { type: 'boolean', default: false, description: 'Change the stored configuration.' },
    immediate: {
      type: 'boolean',
      default: false,
      description: 'Change the running firewall. It is implied without `permanent`.',
    },
    offline: { type: 'boolean', default: false, description: 'Pass over `immediate` if firewalld is not running.' },
    timeout: {
      type: 'integer',
      default: 0,
      description: 'The seconds for which a change to the running firewall lasts.',
    },
    service: { type: 'string', description: 'A service.' },
    port: { type: 'string', description: 'A port or a range, with its protocol: `8000-8080/tcp`.' },
    protocol: { type: 'string', description: 'A protocol.' },
    port_forward: {
      type: 'array',
      description: 'A list of one port to forward.',
      items: {
        type: 'object',
        properties: {
          port: { type: 'string', description: 'The port that packets arrive at.' },
          proto: { type: 'string', description: '`tcp` or `udp`.' },
          toport: { type: 'string', description: 'The port that they go to.' },
          toaddr: { type: 'string', description: 'The address that they go to.' },
        },
      },
    },
    rich_rule: { type: 'string', description: 'A rule in the rich language.' },
    source: { type: 'string', description: 'A network whose traffic belongs to the zone.' },
    interface: { type: 'string', description: 'An interface that belongs to the zone.' },
    icmp_block: { type: 'string', description: 'A type of ICMP message to block.' },
    icmp_block_inversion: { type: 'boolean', description: 'Block the types that are not listed.' },
    masquerade: { type: 'boolean', description: 'Masquerade what leaves by the zone.' },
    forward: { type: 'boolean', description: 'Forward packets within the zone.' },
    target: {
      type: 'string',
      enum: ['default', 'ACCEPT', 'DROP', '%%REJECT%%'],
      description: 'What happens to packets that no rule matches.',
    },
  },
  required: ['state'],
  dependentRequired: { interface: ['zone'], target: ['zone'], source: ['permanent'] },
  mutuallyExclusive: [
    [
      'icmp_block',
      'icmp_block_inversion',
      'service',
      'protocol',
      'port',
      'port_forward',
      'rich_rule',
      'interface',
      'forward',
      'masquerade',
      'source',
      'target',
    ],
  ],
} as const;

export type FirewalldParams = ParamsOf<typeof FIREWALLD_PARAMETERS>;
