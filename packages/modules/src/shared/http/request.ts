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
  toStr,
} from '@understudy/core';
import { unlessRefused, wordsOf } from '../commands.ts';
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
  if (!URL.canParse(params.url))
    throw new ModuleFailure(`unknown url type: '${params.url}'`, { url: params.url, status: -1 });
  const url = new URL(params.url);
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
  return { url, method: 'GET', headers, login: upFront ? undefined : given, redirects: 'urllib2', params };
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
