import { answerChallenge } from './authentication.ts';
import { CookieJar } from './cookies.ts';
import type { Network } from './network.ts';
import {
  type Headers,
  type HttpAnswer,
  type HttpHead,
  type HttpOptions,
  type HttpRequest,
  type HttpResponse,
  mergeHeaders,
  RequestFailure,
  withoutHeaders,
} from './request.ts';

const MOST_REDIRECTS = 10;
/** To any one address. */
const MOST_REPEATS = 4;
const ENDLESS =
  'The HTTP server returned a redirect error that would lead to an infinite loop.\nThe last 30x error message was:\n';
const SPENT = 'the server asked for the file again: give its final address, or set force_basic_auth';
const REDIRECTS = [301, 302, 303, 307, 308];

/** Makes a request as Ansible would, with its redirects, cookies and challenges. Throws `RequestFailure` for no answer. */
export async function sendHttp(network: Network, request: HttpRequest, options: HttpOptions): Promise<HttpResponse> {
  // Most runs make no request, and Node's HTTP, TLS and zlib take time to load.
  const { exchange } = await import('./exchange.ts');
  return followHttp(request, options, (each) => exchange(network, each, options));
}

/** Likewise, for any means of making one exchange, such as a host's curl. */
export async function followHttp<Answer extends HttpAnswer>(
  first: HttpRequest,
  options: Pick<HttpOptions, 'unredirectedHeaders'>,
  exchange: (request: HttpRequest) => Promise<Answer>,
): Promise<Answer & Pick<HttpResponse, 'cookies'>> {
  const jar = new CookieJar();
  let isBodySpent = false;
  const send = async (request: HttpRequest): Promise<Answer> => {
    if (isBodySpent && request.body?.length) throw RequestFailure.of(SPENT);
    isBodySpent = request.sendsBodyOnce === true;
    const answer = await exchange({ ...request, headers: headersOf(request, jar) });
    for (const header of answer.setCookies) jar.add(header, request.url);
    return answer;
  };
  const visited: string[] = [];
  let request = first;
  for (;;) {
    // A login is for the server that was named.
    const login = request.url.host === first.url.host ? first.login : undefined;
    const answer = await authenticated({ ...request, login }, send);
    const next = redirected(request, answer, options.unredirectedHeaders ?? []);
    const repeats = visited.filter((href) => href === next?.url.href).length;
    if (!next) return { ...answer, cookies: jar.values };
    if (visited.length >= MOST_REDIRECTS || repeats >= MOST_REPEATS)
      return { ...answer, cookies: jar.values, reason: ENDLESS + answer.reason };
    answer.body?.destroy();
    visited.push(next.url.href);
    request = next;
  }
}

function headersOf({ url, headers, credentials }: HttpRequest, jar: CookieJar): Headers {
  const cookies = jar.headerFor(url);
  return mergeHeaders(
    cookies ? { Cookie: cookies } : {},
    headers,
    credentials?.origin === url.origin ? credentials.headers : {},
  );
}

async function authenticated<Answer extends HttpAnswer>(
  request: HttpRequest,
  send: (request: HttpRequest) => Promise<Answer>,
): Promise<Answer> {
  const answer = await send(request);
  const authorization = answer.status === 401 && answerChallenge(answer.headers['www-authenticate'] ?? '', request);
  if (!authorization) return answer;
  answer.body?.destroy();
  return send({ ...request, headers: mergeHeaders(request.headers, { Authorization: authorization }) });
}

export function isRedirect({ status }: Pick<HttpHead, 'status'>): boolean {
  return status !== null && REDIRECTS.includes(status);
}

/** The request that follows a redirect, if the answer is one and the request's policy allows it. */
function redirected(
  request: HttpRequest,
  { status, headers }: HttpHead,
  unredirectedHeaders: readonly string[],
): HttpRequest | undefined {
  const { method, redirects } = request;
  if (
    status === null ||
    !isRedirect({ status }) ||
    !headers.location ||
    !URL.canParse(headers.location, request.url.href)
  )
    return undefined;
  const safe = method === 'GET' || method === 'HEAD';
  const allowed = { all: true, safe, urllib2: safe || (method === 'POST' && status <= 303), none: false }[redirects];
  const url = new URL(headers.location, request.url);
  if (!allowed || !/^(https?|ftp):$/.test(url.protocol)) return undefined;
  const next = { ...request, url, target: undefined, headers: withoutHeaders(request.headers, unredirectedHeaders) };
  // urllib's own way is always to go on with a GET.
  if (status >= 307 && redirects !== 'urllib2') return next;
  const keepsMethod = redirects !== 'urllib2' && (method === 'HEAD' || (status === 301 && method !== 'POST'));
  const plain = withoutHeaders(next.headers, ['content-length', 'content-type', 'transfer-encoding']);
  return { ...next, method: keepsMethod ? method : 'GET', headers: plain, body: undefined };
}
