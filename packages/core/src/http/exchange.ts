import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { within } from '../concurrency/deadline.ts';
import { messageOf, UnderstudyError } from '../errors/error.ts';
import type { Network } from './network.ts';
import { type HttpAnswer, type HttpOptions, type HttpRequest, mergeHeaders, RequestFailure } from './request.ts';
import { openRoute } from './route.ts';

type Answer = Required<HttpAnswer>;

/** One request and its answer, on a connection of their own. */
export async function exchange(network: Network, request: HttpRequest, options: HttpOptions): Promise<Answer> {
  const { url, method, body } = request;
  if (!/^https?:$/.test(url.protocol)) throw RequestFailure.of(`unknown url type: ${url.protocol.slice(0, -1)}`);
  // Most runs make no request, and start sooner without it.
  const { request: httpRequest } = await import('node:http');
  const route = await openRoute(network, request, options.timeoutSeconds);
  const { socket, path } = route;
  const headers = mergeHeaders(
    { Host: url.host, Connection: 'close' },
    body ? { 'Content-Length': String(body.length) } : {},
    route.headers,
    request.headers,
  );
  try {
    const asking = httpRequest({
      method,
      path,
      headers: { ...headers, ...request.repeatedHeaders },
      createConnection: () => socket,
    });
    // An error after the answer has begun also breaks its body, and is reported from there.
    asking.on('error', () => undefined).end(body);
    const [message] = await within(options.timeoutSeconds * 1000, once(asking, 'response'), timedOut);
    return asAnswer(message, url, options);
  } catch (error) {
    socket.destroy();
    throw asFailure(error);
  }
}

function asAnswer(message: IncomingMessage, url: URL, options: HttpOptions): Answer {
  const headers = Object.fromEntries(
    Object.entries(message.headersDistinct).map(([name, values = []]) => [name, values.join(', ')]),
  );
  const packed = options.decompress && headers['content-encoding']?.toLowerCase() === 'gzip';
  const body = Readable.from(chunksInTime(packed ? unpacked(message) : message, options.timeoutSeconds));
  body.once('close', () => message.socket?.destroy());
  return {
    status: message.statusCode ?? null,
    reason: message.statusMessage ?? '',
    headers,
    url: url.href,
    body,
    setCookies: message.headers['set-cookie'] ?? [],
  };
}

/** It starts when it is read, so a body that nobody wants cannot fail. No bytes at all, as after HEAD, are an empty body. */
async function* unpacked(message: IncomingMessage): AsyncIterable<Buffer> {
  try {
    yield* pipeline(message, createGunzip(), () => undefined);
  } catch (error) {
    if (!message.complete || message.readableDidRead) throw error;
  }
}

/** The timeout applies to each wait for the server, not to the whole body. */
async function* chunksInTime(source: AsyncIterable<Buffer>, seconds: number): AsyncIterable<Buffer> {
  const chunks = source[Symbol.asyncIterator]();
  try {
    for (;;) {
      const { done, value } = await within(seconds * 1000, chunks.next(), timedOut);
      if (done) return;
      yield value;
    }
  } catch (error) {
    throw asFailure(error);
  }
}

function timedOut(): never {
  throw new RequestFailure('Connection failure: timed out', 'timed out');
}

function asFailure(error: unknown): Error {
  if (error instanceof RequestFailure || error instanceof UnderstudyError) return error;
  return new RequestFailure(`Connection failure: ${messageOf(error)}`, messageOf(error));
}
