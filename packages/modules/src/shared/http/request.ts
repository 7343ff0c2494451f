import {
  basicAuthorization,
  type Headers,
  type Host,
  type HttpHead,
  type HttpRequest,
  type Login,
  loginIn,
  ModuleFailure,
  mergeHeaders,
  RequestFailure,
  repr,
  toStr,
  unlessRefused,
} from '@understudy/core';
import { READ_ONLY, wordsOf } from '../commands.ts';
import type { UrlParams } from './parameters.ts';

/** A request, with the task's parameters, which say how the host is to make it. */
export interface UrlRequest extends HttpRequest {
  readonly params: UrlParams;
}

/** What Ansible says of an answer. */
export function describeAnswer({ status, reason, headers }: HttpHead): string {
  if (status !== null && status >= 300) return `HTTP Error ${status}: ${reason}`;
  return `OK (${headers['content-length'] ?? 'unknown'} bytes)`;
}

/** A GET of the task's address. With `modified`, it asks only for something newer. */
export async function prepareRequest(host: Host, params: UrlParams, modified?: number): Promise<UrlRequest> {
  await requireClientKey(host, params);
  if (!URL.canParse(params.url))
    throw new ModuleFailure(`unknown url type: '${params.url}'`, { url: params.url, status: -1 });
  const url = new URL(params.url);
  const target = params.url.trim().replace(/^[^/]*\/\/[^/?#]*\/?([^#]*).*/s, '/$1');
  refuseUnusable(params, url, target);
  const given = params.url_username ? { user: params.url_username, password: params.url_password ?? '' } : loginIn(url);
  [url.username, url.password] = ['', ''];
  const upFront = given ? params.force_basic_auth && given : params.use_netrc && (await netrcLogin(host, url.hostname));
  const freshness: Headers =
    modified === undefined ? {} : { 'If-Modified-Since': new Date(modified * 1000).toUTCString() };
  const headers = mergeHeaders(
    { 'Accept-Encoding': 'identity', 'User-Agent': params.http_agent },
    params.force ? { 'Cache-Control': 'no-cache' } : freshness,
    Object.fromEntries([...(params.headers ?? [])].map(([name, value]) => [toStr(name), toStr(value)])),
    upFront ? { Authorization: basicAuthorization(upFront) } : {},
  );
  // A user without a password is no answer to a challenge.
  const login = upFront || (params.url_username && params.url_password === undefined) ? undefined : given;
  return { url, target, method: 'GET', headers, login, redirects: 'urllib2', params };
}

function refuseUnusable({ url_username }: UrlParams, url: URL, target: string): void {
  if (url_username && url.username)
    throw RequestFailure.of('the address holds a login, and url_username gives another');
  if (url.protocol.startsWith('http') && /[^!-~]/.test(target))
    throw RequestFailure.of(`an address can hold only printable ASCII, and no spaces: ${repr(target)}`);
}

/** Asked on the host, so that a key stays there. */
async function requireClientKey(host: Host, { client_cert, client_key }: UrlParams): Promise<void> {
  if (
    client_cert &&
    !client_key &&
    (await host.run(['grep', '-qe', 'PRIVATE KEY', '--', client_cert], READ_ONLY)).rc === 1
  )
    throw RequestFailure.of(`${client_cert} holds no private key, and there is no client_key`);
}

/** The task's address as results show it. */
export function withoutLogin(address: string): string {
  return address.replace(/^([^/]*\/\/)[^/?#]*@/, '$1');
}

async function netrcLogin(host: Host, machine: string): Promise<Login | undefined> {
  const path = (await host.identity()).environment.NETRC ?? (await host.expandPath('~/.netrc'));
  return findNetrcLogin(String((await unlessRefused(host.readFile(path))) ?? ''), machine);
}

export function findNetrcLogin(text: string, machine: string): Login | undefined {
  const entries = new Map<string, Map<string, string>>();
  let entry = new Map<string, string>();
  const words = wordsOf(text.replace(/^\s*#.*/gm, '')).map((word) => word.replace(/^"(.*)"$/, '$1'));
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (word === 'machine' || word === 'default') {
      entry = new Map();
      entries.set(word === 'default' ? '' : (words.shift() ?? ''), entry);
    } else entry.set(word, words.shift() ?? '');
  }
  const found = entries.get(machine) ?? entries.get('');
  const [user, password] = [found?.get('login'), found?.get('password')];
  return user && password ? { user, password } : undefined;
}
