import { existsSync } from 'node:fs';
import { hostname } from 'node:os';
import type { Environment } from '../local/child.ts';
import type { LocalUser } from '../local/user.ts';
import { type Algorithms, chooseAlgorithms } from './algorithms.ts';
import { matchesPatterns, NeedsOpenSsh, SshConfig } from './config.ts';
import { checkOptions } from './options.ts';

const DEFAULT_IDENTITIES = ['rsa', 'ecdsa', 'ecdsa_sk', 'ed25519', 'ed25519_sk'].map((type) => `~/.ssh/id_${type}`);
const LONGEST_CHAIN = 8;
/** ssh sends no keepalives unless told to. Without them, a host that vanished would hold its task for hours. */
const KEEPALIVE = { seconds: 15, count: 8 };

export type HostKeyPolicy = 'yes' | 'ask' | 'accept-new' | 'no';

/** All that the built-in client needs in order to log in to one host. */
export interface Route {
  readonly host: string;
  readonly port: number;
  readonly family: 0 | 4 | 6;
  readonly user: string;
  readonly via: { readonly jump: Route } | { readonly command: string; readonly template: string } | undefined;
  readonly timeoutSeconds: number | undefined;
  readonly attempts: number;
  readonly keepalive: { readonly seconds: number; readonly count: number; readonly tcp: boolean };
  readonly algorithms: Algorithms;
  readonly hostKey: {
    /** The host's name in known_hosts. */
    readonly name: string;
    readonly policy: HostKeyPolicy;
    readonly userFiles: readonly string[];
    readonly globalFiles: readonly string[];
    readonly hash: boolean;
  };
  /** The ways to authenticate, in order. */
  readonly methods: readonly string[];
  readonly identityFiles: readonly string[];
  readonly identitiesOnly: boolean;
  readonly agent: string | undefined;
  readonly forwardAgent: boolean;
  /** Ask the user nothing. */
  readonly batch: boolean;
  readonly environment: Readonly<Record<string, string>>;
}

export interface RouteContext {
  readonly user: LocalUser;
  readonly environment: Environment;
}

/** Works out what `ssh OPTIONS DESTINATION` would do, or throws `NeedsOpenSsh`. */
export function resolveRoute(destination: string, options: readonly string[], context: RouteContext, depth = 0): Route {
  const at = destination.lastIndexOf('@');
  const login = at < 0 ? [] : ['-l', destination.slice(0, at)];
  const config = new SshConfig(destination.slice(at + 1), [...options, ...login], context.user);
  checkOptions(config);
  checkKerberos(config, context);
  const port = numberOf(config, 'port') ?? 22;
  const expand = expander(config, port, context);
  return {
    host: config.hostName,
    port,
    family: ({ inet: 4, inet6: 6 } as const)[config.value('addressfamily') ?? ''] ?? 0,
    user: config.userName,
    via: proxyOf(config, expand, context, depth),
    timeoutSeconds: numberOf(config, 'connecttimeout') || undefined,
    attempts: numberOf(config, 'connectionattempts') ?? 1,
    keepalive: {
      seconds: numberOf(config, 'serveraliveinterval') ?? KEEPALIVE.seconds,
      count: numberOf(config, 'serveralivecountmax') ?? (config.value('serveraliveinterval') ? 3 : KEEPALIVE.count),
      tcp: config.flag('tcpkeepalive', true),
    },
    algorithms: chooseAlgorithms(config),
    hostKey: hostKeyOf(config, port, expand),
    methods: methodsOf(config),
    identityFiles: pathsOf(config.words('identityfile') ?? DEFAULT_IDENTITIES, expand),
    identitiesOnly: config.flag('identitiesonly', false),
    agent: agentOf(config.value('identityagent') ?? 'SSH_AUTH_SOCK', expand, context.environment),
    forwardAgent: config.flag('forwardagent', false),
    batch: config.flag('batchmode', false),
    environment: environmentOf(config, context.environment),
  };
}

interface Expander {
  tokens(text: string): string;
  path(text: string): string;
}

function expander(config: SshConfig, port: number, { user, environment }: RouteContext): Expander {
  const remote = { h: config.hostName, n: config.destination, p: String(port), r: config.userName };
  const values: Record<string, string> = {
    '%': '%',
    d: user.home,
    i: String(user.uid),
    u: user.name,
    l: hostname(),
    ...remote,
  };
  const refuse = (what: string): never => {
    throw new NeedsOpenSsh(`the token ${what}`);
  };
  const tokens = (text: string): string => text.replace(/%(.)/g, (whole, token) => values[token] ?? refuse(whole));
  const path = (text: string): string =>
    tokens(text)
      .replace(/\$\{(\w+)\}/g, (whole, name) => environment[name] ?? refuse(whole))
      .replace(/^~[^/]*/, (tilde) => (tilde === '~' ? user.home : refuse(tilde)));
  return { tokens, path };
}

function pathsOf(words: readonly string[], expand: Expander): string[] {
  return words.filter((word) => word !== 'none').map(expand.path);
}

function numberOf(config: SshConfig, keyword: string): number | undefined {
  const value = config.value(keyword);
  if (value !== undefined && !/^\d+$/.test(value)) throw new NeedsOpenSsh(`${keyword} ${value}`);
  return value === undefined ? undefined : Number(value);
}

/** Debian turns GSSAPI on for everyone. It matters only to a user who holds a ticket. */
function checkKerberos(config: SshConfig, { environment, user }: RouteContext): void {
  if (!config.flag('gssapiauthentication', false)) return;
  if (environment.KRB5CCNAME || existsSync(`/tmp/krb5cc_${user.uid}`) || existsSync('/etc/krb5.keytab')) {
    throw new NeedsOpenSsh('GSSAPI authentication');
  }
}

function proxyOf(config: SshConfig, expand: Expander, context: RouteContext, depth: number): Route['via'] {
  const template = config.text('proxycommand');
  if (template !== undefined && template !== 'none') {
    // The name goes into shell text. ssh has its own rules for one that holds syntax.
    if (/[^\w.:%@-]/.test(config.hostName + config.userName + config.destination))
      throw new NeedsOpenSsh('an unusual host name');
    return { command: expand.tokens(template), template };
  }
  const hops = config.value('proxyjump');
  if (hops === undefined || hops === 'none') return undefined;
  const earlier = expand.tokens(hops).split(',');
  const [, user = '', host = '', port] =
    /^(?:ssh:\/\/)?(.*@)?(\[.*\]|[^:]+)(?::(\d+))?$/.exec(earlier.pop() ?? '') ?? [];
  if (host === '' || depth >= LONGEST_CHAIN) throw new NeedsOpenSsh(`ProxyJump ${hops}`);
  // Of the command line, only the choice of file applies to a jump host.
  const given = { '-F': config.value('configfile'), '-p': port, '-J': earlier.join(',') };
  const options = Object.entries(given).flatMap(([flag, value]) => (value ? [flag, value] : []));
  return { jump: resolveRoute(user + host.replace(/^\[|\]$/g, ''), options, context, depth + 1) };
}

function hostKeyOf(config: SshConfig, port: number, expand: Expander): Route['hostKey'] {
  const policies: Record<string, HostKeyPolicy> = {
    yes: 'yes',
    true: 'yes',
    ask: 'ask',
    'accept-new': 'accept-new',
    no: 'no',
    off: 'no',
    false: 'no',
  };
  const setting = config.value('stricthostkeychecking') ?? 'ask';
  const policy = policies[setting.toLowerCase()];
  if (!policy) throw new NeedsOpenSsh(`StrictHostKeyChecking ${setting}`);
  const host = config.hostName.toLowerCase();
  return {
    name: config.value('hostkeyalias')?.toLowerCase() ?? (port === 22 ? host : `[${host}]:${port}`),
    policy,
    userFiles: pathsOf(config.words('userknownhostsfile') ?? ['~/.ssh/known_hosts', '~/.ssh/known_hosts2'], expand),
    globalFiles: pathsOf(
      config.words('globalknownhostsfile') ?? ['/etc/ssh/ssh_known_hosts', '/etc/ssh/ssh_known_hosts2'],
      expand,
    ),
    hash: config.flag('hashknownhosts', false),
  };
}

function methodsOf(config: SshConfig): string[] {
  const enabled: Record<string, boolean> = {
    publickey: !/^(no|false)$/i.test(config.value('pubkeyauthentication') ?? ''),
    'keyboard-interactive': config.flag(
      'kbdinteractiveauthentication',
      config.flag('challengeresponseauthentication', true),
    ),
    password: config.flag('passwordauthentication', true),
  };
  return (config.value('preferredauthentications')?.split(',') ?? Object.keys(enabled)).filter(
    (method) => enabled[method],
  );
}

function agentOf(setting: string, expand: Expander, environment: Environment): string | undefined {
  if (setting === 'none') return undefined;
  const variable = setting === 'SSH_AUTH_SOCK' ? setting : /^\$(\w+)$/.exec(setting)?.[1];
  return (variable ? environment[variable] : expand.path(setting)) || undefined;
}

function environmentOf(config: SshConfig, environment: Environment): Record<string, string> {
  const patterns = (config.words('sendenv') ?? []).map((pattern) => pattern.replace(/^-/, '!'));
  const sent = Object.entries(environment).filter(([name]) => matchesPatterns(name, patterns));
  const set = (config.words('setenv') ?? []).map((pair) => pair.split(/=(.*)/s, 2));
  return Object.fromEntries([...sent, ...set].filter(([, value]) => value !== undefined));
}
