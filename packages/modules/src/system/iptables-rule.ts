import { ModuleFailure, type ParamsOf } from '@understudy/core';

function text<const Description extends string>(
  description: Description,
): { type: 'string'; description: Description } {
  return { type: 'string', description };
}

const TEXTS = { type: 'array', items: { type: 'string' } } as const;

/** The parameters that make up a rule. A leading `!` negates a match. */
export const RULE_PARAMETERS = {
  protocol: text('The protocol, such as `tcp`.'),
  source: text('The source address or network.'),
  destination: text('The destination address or network.'),
  source_port: text('The source port, or a range as `first:last`.'),
  destination_port: text('The destination port, or a range as `first:last`.'),
  destination_ports: { ...TEXTS, default: [], description: 'Several destination ports or ranges.' },
  src_range: text('A range of source addresses.'),
  dst_range: text('A range of destination addresses.'),
  in_interface: text('The interface that the packet came in on.'),
  out_interface: text('The interface that the packet will leave by.'),
  match: { ...TEXTS, default: [], description: 'Match extensions to load.' },
  ctstate: { ...TEXTS, default: [], description: 'Connection states, such as `ESTABLISHED`.' },
  tcp_flags: {
    type: 'object',
    properties: {
      flags: { ...TEXTS, description: 'The flags to look at.' },
      flags_set: { ...TEXTS, description: 'Those of them that must be set.' },
    },
    description: 'TCP flags to match.',
  },
  syn: {
    type: 'string',
    enum: ['ignore', 'match', 'negate'],
    default: 'ignore',
    description: 'Match packets that open a connection, or all others.',
  },
  fragment: text('The value for `-f`.'),
  icmp_type: text('The ICMP type, by name or number.'),
  match_set: text('The name of an ipset.'),
  match_set_flags: {
    type: 'string',
    enum: ['src', 'dst', 'src,dst', 'dst,src', 'dst,dst', 'src,src'],
    description: 'What to look up in the ipset.',
  },
  limit: text('The highest average rate, such as `5/minute`.'),
  limit_burst: text('The most packets before that limit applies.'),
  uid_owner: text('The user whose process made the packet.'),
  gid_owner: text('The group whose process made the packet.'),
  comment: text('A comment to keep with the rule.'),
  jump: text('The target, such as `ACCEPT` or a chain.'),
  goto: text('A chain to continue in, without returning.'),
  gateway: text('Where `TEE` sends its copy.'),
  log_prefix: text('The start of the line that `LOG` writes.'),
  log_level: {
    type: 'string',
    enum: [
      '0',
      '1',
      '2',
      '3',
      '4',
      '5',
      '6',
      '7',
      'emerg',
      'alert',
      'crit',
      'error',
      'warning',
      'notice',
      'info',
      'debug',
    ],
    description: 'The level of that line.',
  },
  reject_with: text('The error that `REJECT` answers with.'),
  to_destination: text('The new destination, for `DNAT`.'),
  to_source: text('The new source, for `SNAT`.'),
  to_ports: text('The new port or range, for `REDIRECT` and `MASQUERADE`.'),
  set_dscp_mark: text('The value for `DSCP`.'),
  set_dscp_mark_class: text('The class for `DSCP`.'),
  set_counters: text('The packet and byte counters to start from.'),
} as const;

export type Rule = ParamsOf<{ properties: typeof RULE_PARAMETERS }>;

function option(flag: string, value: string | undefined): string[] {
  if (!value) return [];
  return value.startsWith('!') ? ['!', flag, value.slice(1)] : [flag, value];
}

/** Options of a match extension, which is loaded for them unless the task's `match` loads it. */
function extension(name: string, options: readonly string[], loaded: readonly string[] = []): string[] {
  return options.length === 0 || loaded.includes(name) ? [...options] : ['-m', name, ...options];
}

/** A rule's arguments. The kernel compares matches in order, so Ansible's order finds the rules that it made. */
export function ruleArguments(rule: Rule, version: 'ipv4' | 'ipv6'): string[] {
  const { match, tcp_flags: flags } = rule;
  const logs = rule.log_prefix !== undefined || rule.log_level !== undefined;
  const jump = rule.jump ?? (logs ? 'LOG' : undefined);
  if (logs && jump !== 'LOG') throw new ModuleFailure('Logging options can only be used with the LOG jump target.');
  const marks = [...option('--set-dscp', rule.set_dscp_mark), ...option('--set-dscp-class', rule.set_dscp_mark_class)];
  const states = rule.ctstate.join(',');
  return [
    option('-p', rule.protocol),
    option('-s', rule.source),
    option('-d', rule.destination),
    match.flatMap((name) => option('-m', name)),
    flags?.flags && flags.flags_set ? ['--tcp-flags', flags.flags.join(','), flags.flags_set.join(',')] : [],
    option('-j', jump),
    jump?.toLowerCase() === 'tee' ? option('--gateway', rule.gateway) : [],
    option('--log-prefix', rule.log_prefix),
    option('--log-level', rule.log_level),
    option('--to-destination', rule.to_destination),
    extension('multiport', option('--dports', rule.destination_ports.join(','))),
    option('--to-source', rule.to_source),
    option('-g', rule.goto),
    option('-i', rule.in_interface),
    option('-o', rule.out_interface),
    option('-f', rule.fragment),
    option('-c', rule.set_counters),
    option('--source-port', rule.source_port),
    option('--destination-port', rule.destination_port),
    option('--to-ports', rule.to_ports),
    marks,
    { ignore: [], match: ['--syn'], negate: ['!', '--syn'] }[rule.syn],
    match.includes('state') && !match.includes('conntrack')
      ? option('--state', states)
      : extension('conntrack', option('--ctstate', states), match),
    extension('iprange', [...option('--src-range', rule.src_range), ...option('--dst-range', rule.dst_range)], match),
    extension(
      'set',
      [...option('--match-set', rule.match_set), ...(rule.match_set_flags ? [rule.match_set_flags] : [])],
      match,
    ),
    extension('limit', [...option('--limit', rule.limit), ...option('--limit-burst', rule.limit_burst)]),
    extension('owner', option('--uid-owner', rule.uid_owner)),
    extension('owner', option('--gid-owner', rule.gid_owner)),
    jump === undefined && rule.reject_with ? ['-j', 'REJECT'] : [],
    option('--reject-with', rule.reject_with),
    option(version === 'ipv4' ? '--icmp-type' : '--icmpv6-type', rule.icmp_type),
    extension('comment', option('--comment', rule.comment)),
  ].flat();
}
