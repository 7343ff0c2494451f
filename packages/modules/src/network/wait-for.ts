import { isIP } from 'node:net';
import {
  compilePattern,
  type DataObject,
  decodeText,
  defineModule,
  type Host,
  type InterruptiblePattern,
  type Match,
  type ModuleContext,
  ModuleFailure,
  type ParamsOf,
  unlessRefused,
  within,
} from '@understudy/core';
import { linesOf, READ_ONLY, runTool, wordsOf } from '../shared/commands.ts';
import { ManagedFiles } from '../shared/files/managed-files.ts';
import { TaskClock } from '../shared/task-clock.ts';
import { countConnections, TCP_STATES } from './wait-for/sockets.ts';

/** How much of what a port says is searched. */
const SEARCHED_BYTES = 1024 * 1024;

const parameters = {
  properties: {
    host: { type: 'string', default: '127.0.0.1', description: 'The address to try, as the host sees it.' },
    port: { type: 'integer', description: 'The port to wait for.' },
    path: { type: 'string', format: 'path', description: 'The file to wait for.' },
    state: {
      type: 'string',
      enum: ['absent', 'drained', 'present', 'started', 'stopped'],
      default: 'started',
      description: 'Wait for it to be there, to be gone, or for a port to have no connections.',
    },
    search_regex: { type: 'string', description: 'Also wait for this in the file, or in what the port says.' },
    timeout: { type: 'integer', default: 300, description: 'Seconds to wait. With no port or path, it only sleeps.' },
    connect_timeout: { type: 'integer', default: 5, description: 'Seconds allowed for each connection.' },
    delay: { type: 'integer', default: 0, description: 'Seconds to wait before the first try.' },
    sleep: { type: 'integer', default: 1, description: 'Seconds between tries.' },
    msg: { type: 'string', description: 'The message to fail with.' },
    active_connection_states: {
      type: 'array',
      items: { type: 'string', enum: TCP_STATES },
      default: ['ESTABLISHED', 'FIN_WAIT1', 'FIN_WAIT2', 'SYN_RECV', 'SYN_SENT', 'TIME_WAIT'],
      description: 'For `drained`: the states in which a connection counts.',
    },
    exclude_hosts: { type: 'array', items: { type: 'string' }, description: 'For `drained`: peers that do not count.' },
  },
} as const;

type Params = ParamsOf<typeof parameters>;
type Context = ModuleContext<Params>;

/** What to wait for. `check` gives the match, if there is a pattern, or true; undefined means not yet. */
interface Condition {
  readonly awaited: string;
  check(): Promise<Match | true | undefined>;
}

export default defineModule({
  name: 'ansible.builtin.wait_for',
  summary: 'Waits for a port, a file, or some time.',
  parameters,
  returns: {
    elapsed: 'The seconds that it waited.',
    match_groups: 'The groups of `search_regex` in a file.',
    match_groupdict: 'Its named groups.',
  },
  plan: 'waits',

  async run(context) {
    const { params, host, signal } = context;
    const { state, port = null, path = null, search_regex = null } = params;
    checkParams(params);
    const clock = new TaskClock(signal);
    await clock.pause(params.delay);
    const condition = await conditionOf(context, clock);
    const met = condition ? await clock.until(params.timeout, params.sleep, condition.check) : true;
    if (!condition) await clock.pause(params.timeout);
    const { elapsed } = clock;
    if (!met) throw new ModuleFailure(params.msg || `Timeout when waiting for ${condition?.awaited}`, { elapsed });
    const file = path ? await new ManagedFiles(context).resultKeys(await unlessRefused(host.stat(path))) : {};
    return { state, port, search_regex, ...groupsOf(path ? met : true, search_regex), path, elapsed, ...file };
  },
});

function checkParams({ port, path, state, exclude_hosts, search_regex }: Params): void {
  // A faulty pattern is an error even where it is not used.
  compilePattern(search_regex ?? '');
  const refuse = (message: string): never => {
    throw new ModuleFailure(message, { elapsed: 0 });
  };
  if (port && path) refuse('port and path parameter can not both be passed to wait_for');
  if (path && (state === 'stopped' || state === 'drained')) {
    refuse(`state=${state} should only be used for checking a port in the wait_for module`);
  }
  if (exclude_hosts && state !== 'drained') refuse('exclude_hosts should only be with state=drained');
}

async function conditionOf({ params, host, signal }: Context, clock: TaskClock): Promise<Condition | undefined> {
  const { port, path, state, search_regex } = params;
  const gone = state === 'absent' || state === 'stopped';
  const pattern = search_regex && !gone ? compilePattern(`(?m)${search_regex}`).interruptible(signal) : undefined;
  const searching = pattern ? `search string ${search_regex} in ` : '';
  const invert = (check: Condition['check']) => async () => ((await check()) ? undefined : true);
  if (path) {
    const check = (): Promise<Match | true | undefined> => checkFile(host, path, pattern);
    return gone ? { awaited: `${path} to be absent.`, check: invert(check) } : { awaited: searching + path, check };
  }
  if (!port) return undefined;
  const target = `${params.host}:${port}`;
  if (state === 'drained') return { awaited: `${target} to drain`, check: await drainCheck(host, params, port) };
  const check = (): Promise<Match | true | undefined> =>
    checkPort(host, params, port, pattern, params.timeout - clock.seconds);
  return gone ? { awaited: `${target} to stop.`, check: invert(check) } : { awaited: searching + target, check };
}

async function checkFile(
  host: Host,
  path: string,
  pattern: InterruptiblePattern | undefined,
): Promise<Match | true | undefined> {
  if (!pattern) return (await unlessRefused(host.stat(path, { follow: true }))) && true;
  const content = await unlessRefused(host.readFile(path));
  return content && pattern.search(decodeText(content));
}

async function checkPort(
  host: Host,
  params: Params,
  port: number,
  pattern: InterruptiblePattern | undefined,
  secondsLeft: number,
): Promise<Match | true | undefined> {
  const timeoutMs = Math.min(params.connect_timeout, Math.ceil(secondsLeft)) * 1000;
  const socket = await unlessRefused(host.connect(params.host, port, { timeoutMs }));
  if (!socket) return undefined;
  try {
    return pattern
      ? await within(secondsLeft * 1000, search(socket, pattern), () => undefined).catch(() => undefined)
      : true;
  } finally {
    socket.destroy();
  }
}

async function search(chunks: AsyncIterable<Buffer>, pattern: InterruptiblePattern): Promise<Match | undefined> {
  let heard = Buffer.alloc(0);
  for await (const chunk of chunks) {
    heard = Buffer.concat([heard, chunk]).subarray(-SEARCHED_BYTES);
    const match = await pattern.search(decodeText(heard));
    if (match) return match;
  }
  return undefined;
}

async function drainCheck(host: Host, params: Params, port: number): Promise<Condition['check']> {
  const addresses = await resolve(host, [params.host]);
  const excludedPeers = await resolve(host, params.exclude_hosts ?? []);
  const filter = { addresses, port, excludedPeers, states: params.active_connection_states };
  return async () => {
    const tables = await Promise.all([host.readFile('/proc/net/tcp'), host.readFile('/proc/net/tcp6')]);
    if (!tables[0]) throw new ModuleFailure('state=drained needs /proc/net/tcp, which this host does not have');
    return countConnections(tables.join('\n'), filter) === 0 || undefined;
  };
}

async function resolve(host: Host, names: readonly string[]): Promise<string[]> {
  const lookUp = async (name: string): Promise<string[]> => {
    const { rc, stdout } = await runTool(host, ['getent', 'ahosts', name], READ_ONLY);
    if (rc !== 0) throw new ModuleFailure(`${name}: Name or service not known`);
    return linesOf(stdout).flatMap((line) => wordsOf(line).slice(0, 1));
  };
  return (await Promise.all(names.map((name) => (isIP(name) ? [name] : lookUp(name))))).flat();
}

function groupsOf(met: Match | true, source: string | null): DataObject {
  if (met === true) return { match_groups: [], match_groupdict: {} };
  const names = [...(source ?? '').matchAll(/(?<!\\)\(\?P<(\w+)>/g)].map(([, name = '']) => name);
  return {
    match_groups: met.groups(),
    match_groupdict: Object.fromEntries(names.map((name) => [name, met.group(name) ?? null])),
  };
}
