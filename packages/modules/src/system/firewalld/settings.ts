import { type CommandResult, ModuleFailure } from '@understudy/core';
import { when, wordsOf } from '../../shared/commands.ts';
import type { FirewalldParams } from './parameters.ts';

/** The running firewall, the stored configuration through the daemon, or the same without it. */
export type Scope = 'runtime' | 'permanent' | 'offline';

/** The one thing that a task is about, as options of `firewall-cmd`. */
export interface Setting {
  readonly query: readonly string[];
  /** Whether the answer to the query is as the task wants it. */
  isMet(answer: CommandResult): boolean;
  change(scope: Scope): string[];
  messages(zone: string): string[];
  /** Only the stored configuration can be changed. */
  readonly storedOnly?: boolean;
}

export function settingOf(params: FirewalldParams): Setting {
  const item = listed(params) ?? member(params) ?? switched(params);
  if (item === undefined) return params.target === undefined ? zoneItself(params) : target(params, params.target);
  if (params.state === 'present' || params.state === 'absent')
    throw new ModuleFailure('absent and present state can only be used in zone level operations');
  return item;
}

function inZone({ zone }: FirewalldParams, ...options: string[]): string[] {
  return [...when(zone !== undefined, `--zone=${zone}`), ...options];
}

/** What has the options `--query-X`, `--add-X` and `--remove-X`. */
function toggle(params: FirewalldParams, what: string, wanted: boolean, expires = false): Omit<Setting, 'messages'> {
  return {
    query: inZone(params, `--query-${what}`),
    isMet: ({ rc }) => (rc === 0) === wanted,
    change(scope) {
      if (wanted)
        return inZone(
          params,
          `--add-${what}`,
          ...when(expires && scope === 'runtime' && params.timeout > 0, `--timeout=${params.timeout}`),
        );
      // To the offline tool, `--remove-service` is an older option that knows no zones.
      return inZone(params, `--remove-${scope === 'offline' ? what.replace(/^service=/, 'service-from-zone=') : what}`);
    },
  };
}

function listed(params: FirewalldParams): Setting | undefined {
  const { service, port, protocol, rich_rule, icmp_block, state } = params;
  if (port !== undefined && !/\/./.test(port)) throw new ModuleFailure('improper port format (missing protocol?)');
  const kinds = [
    ['service', 'service', service],
    ['port', 'port', port?.trim()],
    ['protocol', 'protocol', protocol],
    ['rich-rule', 'rich_rule', rich_rule],
    ['icmp-block', 'icmp-block', icmp_block],
    ['forward-port', 'port_forward', forwardedPort(params)],
  ];
  const [option, noun, value] = kinds.find((kind) => kind[2] !== undefined) ?? [];
  if (value === undefined) return undefined;
  const setting = toggle(params, `${option}=${value.replace(/:toaddr=$/, '')}`, state === 'enabled', true);
  return { ...setting, messages: () => [`Changed ${noun} ${value} to ${state}`] };
}

function forwardedPort({ port_forward: list }: FirewalldParams): string | undefined {
  const [forward, ...others] = list ?? [];
  if (forward === undefined) return undefined;
  if (others.length > 0) throw new ModuleFailure('Only one port forward supported at a time');
  const missing = (['port', 'proto', 'toport'] as const).find((name) => forward[name] === undefined);
  if (missing) throw new ModuleFailure(`${missing} must be specified for port forward`);
  return `port=${forward.port}:proto=${forward.proto}:toport=${forward.toport}:toaddr=${forward.toaddr ?? ''}`;
}

/** A source or an interface is in one zone at a time, so it is moved rather than added. */
function member(params: FirewalldParams): Setting | undefined {
  const [kind, value] = params.source === undefined ? ['interface', params.interface] : ['source', params.source];
  if (value === undefined) return undefined;
  const setting = toggle(params, `${kind}=${value}`, params.state === 'enabled');
  if (params.state !== 'enabled') return { ...setting, messages: (zone) => [`Removed ${value} from zone ${zone}`] };
  return {
    ...setting,
    change: () => inZone(params, `--change-${kind}=${value}`),
    messages: (zone) => [`${kind === 'source' ? 'Added' : 'Changed'} ${value} to zone ${zone}`],
  };
}

function switched(params: FirewalldParams): Setting | undefined {
  const name = (['masquerade', 'forward', 'icmp_block_inversion'] as const).find((each) => params[each] !== undefined);
  if (name === undefined) return undefined;
  const wanted = params[name] === (params.state === 'enabled');
  const message = (zone: string): string => {
    if (name === 'icmp_block_inversion')
      return `Changed icmp-block-inversion ${params[name] ? 'True' : 'False'} to ${params.state}`;
    return wanted ? `Added ${name} to zone ${zone}` : `Removed ${name} from zone ${zone}`;
  };
  return { ...toggle(params, name.replaceAll('_', '-'), wanted), messages: (zone) => [message(zone)] };
}

function isWanted({ state }: FirewalldParams): boolean {
  return state === 'present' || state === 'enabled';
}

function target(params: FirewalldParams, given: string): Setting {
  const wanted = isWanted(params);
  const plain = (name: string): string => name.trim().replaceAll('%', '');
  return {
    storedOnly: true,
    query: inZone(params, '--get-target'),
    isMet: ({ stdout }) => (plain(stdout) === plain(given)) === wanted,
    change: () => inZone(params, `--set-target=${wanted ? given : 'default'}`),
    messages: (zone) => [wanted ? `Set zone ${zone} target to ${given}` : `Reset zone ${zone} target to default`],
  };
}

function zoneItself(params: FirewalldParams): Setting {
  const { zone, state } = params;
  if (zone === undefined) throw new ModuleFailure('There is nothing to do: name a zone, or a setting such as a port');
  const wanted = isWanted(params);
  return {
    storedOnly: true,
    query: ['--get-zones'],
    isMet: ({ stdout }) => wordsOf(stdout).includes(zone) === wanted,
    change: () => [`--${wanted ? 'new' : 'delete'}-zone=${zone}`],
    messages: () => [`${wanted ? 'Added' : 'Removed'} zone ${zone}`, `Changed zone ${zone} to ${state}`],
  };
}
