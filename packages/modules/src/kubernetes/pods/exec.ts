import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { ModuleFailure, messageOf, openRoute, type ParamsOf } from '@understudy/core';
import { WebSocket } from 'ws';
import { hostNetwork } from '../../shared/http/host-network.ts';
import { tryJson } from '../../shared/json.ts';
import { type ApiClient, unreached } from '../api/client.ts';
import { Resource } from '../api/resource.ts';
import { dictsAt, textAt } from '../fields.ts';

export const CONTAINER_PARAMETERS = {
  namespace: { type: 'string', description: "The pod's namespace." },
  pod: { type: 'string', description: "The pod's name." },
  container: { type: 'string', description: 'One of its containers.' },
} as const;

export type Container = ParamsOf<{ properties: typeof CONTAINER_PARAMETERS; required: ['namespace', 'pod'] }>;

/** In this protocol, the first byte of each message names its channel. Input cannot be closed in it. */
const PROTOCOL = 'v4.channel.k8s.io';
const [STDIN, STDOUT, STDERR, STATUS] = [0, 1, 2, 3];

export interface Execution {
  readonly rc: number;
  readonly stdout: Buffer;
  readonly stderr: Buffer;
}

/** The command did not start, or its end was not seen. */
export class ExecFailure extends ModuleFailure {}

/** Runs a program in a container, through the API server. It must stop reading its input by itself. */
export async function execute(
  client: ApiClient,
  container: Container,
  argv: readonly string[],
  input?: AsyncIterable<Buffer>,
): Promise<Execution> {
  const socket = await openSocket(client, container, argv, input !== undefined);
  const messages: Buffer[] = [];
  socket.on('message', (message: Buffer) => messages.push(message));
  try {
    await Promise.all([untilClosed(socket, client.context.signal), input && feed(socket, input)]);
  } finally {
    socket.terminate();
  }
  const channel = (number: number): Buffer =>
    Buffer.concat(messages.filter(([first]) => first === number).map((message) => message.subarray(1)));
  return { rc: exitCodeIn(String(channel(STATUS))), stdout: channel(STDOUT), stderr: channel(STDERR) };
}

async function openSocket(
  client: ApiClient,
  { namespace, pod, container }: Container,
  argv: readonly string[],
  hasInput: boolean,
): Promise<WebSocket> {
  const path = Resource.pods(client).objectPath({ namespace, name: pod, subresource: 'exec' });
  const query = { container, stdout: 'true', stderr: 'true', stdin: hasInput ? 'true' : undefined };
  const request = client.request('GET', path, { query });
  const { url, params } = request;
  for (const word of argv) url.searchParams.append('command', word);
  const route = await openRoute(hostNetwork(client.context.host, params), request, params.timeout).catch((error) => {
    throw unreached(request, error);
  });
  // The route has done what TLS there is to do.
  return new WebSocket(`ws://${url.host}`, PROTOCOL, {
    createConnection: () => route.socket,
    handshakeTimeout: params.timeout * 1000,
    perMessageDeflate: false,
    finishRequest(asking) {
      const headers = { ...request.headers, ...request.repeatedHeaders, ...route.headers, Accept: '*/*' };
      for (const [name, value] of Object.entries(headers)) asking.setHeader(name, value);
      asking.path = route.path;
      asking.end();
    },
  });
}

function untilClosed(socket: WebSocket, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    socket.on('error', (error) => reject(new ExecFailure(messageOf(error))));
    socket.on('unexpected-response', (_, answer) => refusal(answer).then(reject, reject));
    once(socket, 'close', { signal }).then(() => resolve(), reject);
  });
}

async function refusal(answer: IncomingMessage): Promise<ExecFailure> {
  const { statusCode, statusMessage } = answer;
  return new ExecFailure(`(0)\nReason: Handshake status ${statusCode} ${statusMessage}: ${await text(answer)}\n`);
}

/** A program may end before it has read all. Its exit code then tells the rest. */
async function feed(socket: WebSocket, input: AsyncIterable<Buffer>): Promise<void> {
  const send = promisify<Buffer>(socket.send).bind(socket);
  await new Promise((resolve) => socket.once('open', resolve));
  for await (const chunk of input) {
    const failure = await send(Buffer.concat([Buffer.of(STDIN), chunk])).catch((error: Error) => error);
    if (failure) return;
  }
}

function exitCodeIn(report: string): number {
  const status = tryJson(report);
  if (textAt(status, 'status') === 'Success') return 0;
  const cause = dictsAt(status, 'details', 'causes').find((each) => textAt(each, 'reason') === 'ExitCode');
  if (cause) return Number(textAt(cause, 'message'));
  throw new ExecFailure(textAt(status, 'message') ?? 'the connection closed before the command ended');
}
