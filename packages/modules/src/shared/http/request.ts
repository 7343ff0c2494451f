import { type Host, ModuleFailure, toStr } from '@understudy/core';
import { unlessRefused, wordsOf } from '../commands.ts';
import type { UrlParams } from './parameters.ts';

export type Headers = Readonly<Record<string, string>>;

export interface Login {
  readonly user: string;
  readonly password: string;
}

/** A request, with all that the host contributes to it. */
export interface HttpRequest {
  readonly url: URL;
  readonly method: string;
  readonly headers: Headers;
  /** Headers that are sent once for each of their values. */
  readonly repeatedHeaders?: Readonly<Record<string, string[]>>;
  readonly body?: Buffer | undefined;
  /** Sent when the server asks for it. */
  readonly login: Login | undefined;
  readonly redirects: 'all' | 'safe' | 'urllib2' | 'none';
  readonly params: UrlParams;
}

/** The start of an answer. */
export interface HttpHead {
  /** Null for a `file:` or `ftp:` address. */
  readonly status: number | null;
  readonly reason: string;
  /** By their names in lower case. */
  readonly headers: Headers;
  /** Where the redirects led. */
  readonly url: string;
}

/** There was no answer. The message has the form that Ansible's has, since playbooks look into it. */
export class RequestFailure extends Error {
  static of(reason: string): RequestFailure {
    return new RequestFailure(`Request failed: <urlopen error ${reason}>`);
  }
}

/** What Ansible says of an answer. */
export function describeAnswer({ status, reason, headers }: HttpHead): string {
  if (status !== null && status >= 300) return `HTTP Error ${status}: ${reason}`;
  return `OK (${headers['content-length'] ?? 'unknown'} bytes)`;
}

export function basicAuthorization({ user, password }: Login): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;
}

/** The later value of a header replaces the earlier, however each is spelled. */
export function mergeHeaders(...layers: readonly Headers[]): Headers {
  const entries = layers.flatMap((layer) => Object.entries(layer));
  return Object.fromEntries(new Map(entries.map((entry) => [entry[0].toLowerCase(), entry])).values());
}

export function withoutHeaders(headers: Headers, names: readonly string[]): Headers {
  const unwanted = names.map((name) => name.toLowerCase());
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !unwanted.includes(name.toLowerCase())));
}

/** A GET of the task's address. With `modified`, it asks only for something newer. */
export async function prepareRequest(host: Host, params: UrlParams, modified?: number): Promise<HttpRequest> {
  if (!URL.canParse(params.url))
    throw new ModuleFailure(`unknown url type: '${params.url}'`, { url: params.url, status: -1 });
  const url = new URL(params.url);
  const inUrl = url.username
    ? { user: decodeURIComponent(url.username), password: decodeURIComponent(url.password) }
    : undefined;
  const given = params.url_username ? { user: params.url_username, password: params.url_password ?? '' } : inUrl;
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
