import { type CommandResult, defineModule, type Host, ModuleFailure, type ParamsOf } from '@understudy/core';
import { READ_ONLY, runChecked, runTool } from '../shared/commands.ts';
import { RULE_PARAMETERS, ruleArguments } from './iptables-rule.ts';

const PROPERTIES = {
  table: {
    type: 'string',
    enum: ['filter', 'nat', 'mangle', 'raw', 'security'],
    default: 'filter',
    description: 'The table.',
  },
  chain: { type: 'string', description: 'The chain.' },
  state: {
    type: 'string',
    enum: ['absent', 'present'],
    default: 'present',
    description: 'Whether the rule is wanted.',
  },
  action: { type: 'string', enum: ['append', 'insert'], default: 'append', description: 'Where a new rule goes.' },
  rule_num: { type: 'string', description: 'The position to insert at.' },
  ip_version: {
    type: 'string',
    enum: ['ipv4', 'ipv6', 'both'],
    default: 'ipv4',
    description: 'Whose rules these are.',
  },
  flush: { type: 'boolean', default: false, description: 'Remove every rule of the chain, or of the table.' },
  policy: { type: 'string', enum: ['ACCEPT', 'DROP', 'QUEUE', 'RETURN'], description: "The chain's policy." },
  chain_management: {
    type: 'boolean',
    default: false,
    description: 'In a task without a rule, create or delete the chain.',
  },
  numeric: { type: 'boolean', default: false, description: 'Has no effect: no name is ever looked up.' },
  wait: { type: 'string', description: 'The seconds to wait for the lock.' },
  ...RULE_PARAMETERS,
} as const;

type Params = ParamsOf<{ properties: typeof PROPERTIES }>;

/** Whether the host differs, and the arguments that would mend it. */
interface Plan {
  readonly changed: boolean;
  readonly change?: readonly string[] | undefined;
}

export default defineModule({
  name: 'ansible.builtin.iptables',
  summary: "Adds and removes the running kernel's packet filter rules, chains and policies.",
  parameters: {
    properties: PROPERTIES,
    mutuallyExclusive: [
      ['set_dscp_mark', 'set_dscp_mark_class'],
      ['flush', 'policy'],
    ],
    dependentRequired: { set_dscp_mark: ['jump'], set_dscp_mark_class: ['jump'] },
    requiredIf: [
      { name: 'jump', value: 'TEE', requires: ['gateway'] },
      { name: 'jump', value: 'tee', requires: ['gateway'] },
    ],
  },
  returns: { rule: "The rule's arguments.", table: 'The table.', chain: 'The chain.' },
  supportsCheckMode: true,
  plan: 'overlay',
  overlaps: true,

  async run({ params, host, checkMode }) {
    const { ip_version, table, chain, flush, state, chain_management } = params;
    if (!flush && chain === undefined) throw new ModuleFailure('Either chain or flush parameter must be specified.');
    const wait = params.wait ? ['-w', params.wait] : [];
    const versions = ip_version === 'both' ? (['ipv4', 'ipv6'] as const) : [ip_version];
    let changed = false;
    for (const version of versions) {
      const program = [version === 'ipv4' ? 'iptables' : 'ip6tables', ...wait, '-t', table];
      const plan = await planFor(host, program, params, ruleArguments(params, version));
      if (plan.change && !checkMode)
        await runChecked(host, [...program, ...plan.change], { isLast: version === versions.at(-1) });
      changed ||= plan.changed;
    }
    const whole = [...wait, ...ruleArguments(params, versions[0])].join(' ');
    // Ansible's result lacks the target that the logging options imply.
    const rule = params.jump === undefined ? whole.replace('-j LOG ', '') : whole;
    return { changed, failed: false, ip_version, table, chain: chain ?? null, flush, rule, state, chain_management };
  },
});

async function planFor(host: Host, program: readonly string[], params: Params, rule: readonly string[]): Promise<Plan> {
  const { policy, action, rule_num } = params;
  const chain = params.chain === undefined ? [] : [params.chain];
  const present = params.state === 'present';
  const ask = (...args: string[]): Promise<CommandResult> => runTool(host, [...program, ...args], READ_ONLY);
  if (params.flush) return { changed: true, change: ['-F', ...chain] };
  if (policy !== undefined) {
    const { stdout } = await runChecked(host, [...program, '-S', ...chain], READ_ONLY);
    const current = /^-P \S+ (\w+)/.exec(stdout)?.[1];
    if (current === undefined) throw new ModuleFailure("Can't detect current policy");
    return current === policy ? { changed: false } : { changed: true, change: ['-P', ...chain, policy] };
  }
  const exists = (await (rule.length === 0 ? ask('-S', ...chain) : ask('-C', ...chain, ...rule))).rc === 0;
  if (exists === present) return { changed: false };
  if (rule.length === 0)
    return { changed: true, change: params.chain_management ? [present ? '-N' : '-X', ...chain] : undefined };
  const adding = action === 'insert' ? ['-I', ...chain, ...(rule_num ? [rule_num] : [])] : ['-A', ...chain];
  return { changed: true, change: [...(present ? adding : ['-D', ...chain]), ...rule] };
}
