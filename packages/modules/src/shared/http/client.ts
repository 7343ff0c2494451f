import { once } from 'node:events';
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { type Host, HostError, messageOf, UnderstudyError, within } from '@understudy/core';
import { answerChallenge } from './authentication.ts';
import {
  type Headers,
  type HttpHead,
  type HttpRequest,
  mergeHeaders,
  RequestFailure,
  withoutHeaders,
} from './request.ts';
import { openRoute } from './route.ts';

const MOST_REDIRECTS = 10;
const REDIRECTS = [301, 302, 303, 307, 308];

export interface HttpResponse extends HttpHead {
  /** It must be read or destroyed. */
  readonly body: Readable;
  readonly cookies: ReadonlyMap<string, string>;
}

/** Speaks HTTP from the controller, over streams that start on the host, following redirects and challenges. */
export async function sendRequest(host: Host, first: HttpRequest): Promise<HttpResponse> {
  if (first.url.protocol === 'file:') return readLocalFile(host, first.url);
  const jars = new Map<string, Map<string, string>>();
  let request = first;
  for (let redirects = 0; ; redirects++) {
    const jar = jars.get(request.url.hostname) ?? new Map<string, string>();
    jars.set(request.url.hostname, jar);
    // A login is for the server that the task named.
    const response = await authenticated(
      host,
      request.url.host === first.url.host ? request : { ...request, login: undefined },
      jar,
    );
    const next = redirects < MOST_REDIRECTS ? redirected(request, response) : undefined;
    if (!next) return { ...response, cookies: new Map([...jars.values()].flatMap((each) => [...each])) };
    response.body.destroy();
    request = next;
  }
}

async function readLocalFile(host: Host, url: URL): Promise<HttpResponse> {
  const path = decodeURIComponent(url.pathname);
  const info = await host.stat(path, { follow: true });
  if (info?.type !== 'file') throw RequestFailure.of(new HostError(info ? 'EISDIR' : 'ENOENT', path).message);
  const headers = { 'content-length': String(info.size), 'last-modified': new Date(info.mtime * 1000).toUTCString() };
  const body = Readable.from([(await host.readFile(path)) ?? Buffer.alloc(0)]);
  return { status: null, reason: '', headers, url: url.href, body, cookies: new Map() };
}

/** The request that follows a redirect, if the answer is one and the task's policy allows it. */
export function redirected(request: HttpRequest, { status, headers }: HttpHead): HttpRequest | undefined {
  const { method, redirects, params } = request;
  if (
    status === null ||
    !REDIRECTS.includes(status) ||
    !headers.location ||
    !URL.canParse(headers.location, request.url.href)
  )
    return undefined;
  const safe = method === 'GET' || method === 'HEAD';
  const allowed = { all: true, safe, urllib2: safe || (method === 'POST' && status <= 303), none: false }[redirects];
  const url = new URL(headers.location, request.url);
  if (!allowed || !/^https?:$/.test(url.protocol)) return undefined;
  const next = { ...request, url, headers: withoutHeaders(request.headers, params.unredirected_headers) };
  if (status >= 307) return next;
  const keepsMethod = method === 'HEAD' || (status === 301 && method !== 'POST');
  const plain = withoutHeaders(next.headers, ['content-length', 'content-type', 'transfer-encoding']);
  return { ...next, method: keepsMethod ? method : 'GET', headers: plain, body: undefined };
}

async function authenticated(host: Host, request: HttpRequest, jar: Map<string, string>): Promise<HttpResponse> {
  const response = await exchange(host, request, jar);
  const authorization = response.status === 401 && answerChallenge(response.headers['www-authenticate'] ?? '', request);
  if (!authorization) return response;
  response.body.destroy();
  return exchange(host, { ...request, headers: mergeHeaders(request.headers, { Authorization: authorization }) }, jar);
}

async function exchange(host: Host, request: HttpRequest, jar: Map<string, string>): Promise<HttpResponse> {
  const { url, method, body, params } = request;
  if (!/^https?:$/.test(url.protocol)) throw RequestFailure.of(`unknown url type: ${url.protocol.slice(0, -1)}`);
  const route = await openRoute(host, url, params).catch((error: unknown) => {
    throw error instanceof HostError ? RequestFailure.of(connectionComplaint(error)) : error;
  });
  const { socket, path } = route;
  const own: Headers = { Host: url.host, Connection: 'close', ...(jar.size > 0 && { Cookie: cookieHeader(jar) }) };
  const headers = mergeHeaders(
    own,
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
    const [message] = await within(params.timeout * 1000, once(asking, 'response'), timedOut);
    return asResponse(message, request, jar);
  } catch (error) {
    socket.destroy();
    throw asFailure(error);
  }
}

export function cookieHeader(cookies: ReadonlyMap<string, string>): string {
  return [...cookies].map(([name, value]) => `${name}=${value}`).join('; ');
}

function asResponse(message: IncomingMessage, { url, params }: HttpRequest, jar: Map<string, string>): HttpResponse {
  for (const cookie of message.headers['set-cookie'] ?? []) {
    const [, name, value = ''] = /^\s*([^=;]+)=([^;]*)/.exec(cookie) ?? [];
    if (name) jar.set(name, value);
  }
  const headers = Object.fromEntries(
    Object.entries(message.headersDistinct).map(([name, values = []]) => [name, values.join(', ')]),
  );
  const packed = params.decompress && headers['content-encoding']?.toLowerCase() === 'gzip';
  const body = Readable.from(
    chunksInTime(packed ? pipeline(message, createGunzip(), () => undefined) : message, params.timeout),
  );
  body.once('close', () => message.socket?.destroy());
  return {
    status: message.statusCode ?? null,
    reason: message.statusMessage ?? '',
    headers,
    url: url.href,
    body,
    cookies: jar,
  };
}

/** The timeout applies to each wait for the server, not to the whole body. */
async function* chunksInTime(source: Readable, seconds: number): AsyncIterable<Buffer> {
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
  throw new RequestFailure('Connection failure: timed out');
}

function asFailure(error: unknown): Error {
  if (error instanceof RequestFailure || error instanceof UnderstudyError) return error;
  return new RequestFailure(`Connection failure: ${messageOf(error)}`);
}

function connectionComplaint({ code, errno, reason, message }: HostError): string {
  if (code === 'ETIMEDOUT') return 'timed out';
  if (code === 'ENOENT' || code === 'EACCES') return message;
  return `[Errno ${/Name or service|name resolution/.test(reason) ? -2 : errno}] ${reason}`;
}
