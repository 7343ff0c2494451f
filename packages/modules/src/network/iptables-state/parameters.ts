import type { ParamsOf } from '@understudy/core';

export const TABLES = ['filter', 'nat', 'mangle', 'raw', 'security'] as const;

export const STATE_PARAMETERS = {
  properties: {
    path: { type: 'string', format: 'path', description: 'The file of rules, on the host.' },
    state: {
      type: 'string',
      enum: ['saved', 'restored'],
      description: 'Write the rules to the file, or load them from it.',
    },
    table: { type: 'string', enum: TABLES, description: 'Only this table.' },
    ip_version: { type: 'string', enum: ['ipv4', 'ipv6'], default: 'ipv4', description: 'Which firewall.' },
    noflush: { type: 'boolean', default: false, description: 'Add to the rules that are there.' },
    counters: { type: 'boolean', default: false, description: 'Save or restore the counts of packets and bytes too.' },
    modprobe: { type: 'string', format: 'path', description: 'The program that loads kernel modules.' },
    wait: { type: 'integer', description: 'Seconds to wait for the lock of iptables.' },
  },
  required: ['path', 'state'],
} as const;

export type StateParams = ParamsOf<typeof STATE_PARAMETERS>;
