import { answerChallenge } from './authentication.ts';
import type { Network } from './network.ts';
import {
  type HttpHead,
  type HttpOptions,
  type HttpRequest,
  type HttpResponse,
  mergeHeaders,
  withoutHeaders,
} from './request.ts';

const MOST_REDIRECTS = 10;
const REDIRECTS = [301, 302, 303, 307, 308];

/** Makes a request as Ansible would, with its redirects, cookies and challenges. Throws `RequestFailure` for no answer. */
export async function sendHttp(network: Network, first: HttpRequest, options: HttpOptions): Promise<HttpResponse> {
  // Most runs make no request, and Node's HTTP, TLS and zlib take time to load.
  const { exchange } = await import('./exchange.ts');
  const jars = new Map<string, Map<string, string>>();
  let request = first;
  for (let redirects = 0; ; redirects++) {
    const jar = jars.get(request.url.hostname) ?? new Map<string, string>();
    jars.set(request.url.hostname, jar);
    // A login is for the server that was named.
    const login = request.url.host === first.url.host ? first.login : undefined;
    const response = await authenticated({ ...request, login }, (each) => exchange(network, each, options, jar));
    const next = redirects < MOST_REDIRECTS ? redirected(request, response, options) : undefined;
    if (!next) return { ...response, cookies: new Map([...jars.values()].flatMap((each) => [...each])) };
    response.body.destroy();
    request = next;
  }
}

async function authenticated(
  request: HttpRequest,
  send: (request: HttpRequest) => Promise<HttpResponse>,
): Promise<HttpResponse> {
  const response = await send(request);
  const authorization = response.status === 401 && answerChallenge(response.headers['www-authenticate'] ?? '', request);
  if (!authorization) return response;
  response.body.destroy();
  return send({ ...request, headers: mergeHeaders(request.headers, { Authorization: authorization }) });
}

/** The request that follows a redirect, if the answer is one and the request's policy allows it. */
function redirected(
  request: HttpRequest,
  { status, headers }: HttpHead,
  options: HttpOptions,
): HttpRequest | undefined {
  const { method, redirects } = request;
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
  const next = { ...request, url, headers: withoutHeaders(request.headers, options.unredirectedHeaders ?? []) };
  if (status >= 307) return next;
  const keepsMethod = method === 'HEAD' || (status === 301 && method !== 'POST');
  const plain = withoutHeaders(next.headers, ['content-length', 'content-type', 'transfer-encoding']);
  return { ...next, method: keepsMethod ? method : 'GET', headers: plain, body: undefined };
}
