import type { Readable } from 'node:stream';

export type Headers = Readonly<Record<string, string>>;

export interface Login {
  readonly user: string;
  readonly password: string;
}

export interface HttpRequest {
  readonly url: URL;
  /** Its path and query as the user wrote them, which `url` would tidy. */
  readonly target?: string | undefined;
  readonly method: string;
  readonly headers: Headers;
  /** Headers that are sent once for each of their values. */
  readonly repeatedHeaders?: Readonly<Record<string, string[]>>;
  /** Headers that go to this origin alone, wherever redirects lead. */
  readonly credentials?: { readonly origin: string; readonly headers: Headers } | undefined;
  readonly body?: Buffer | undefined;
  /** The body is a file, which Ansible cannot send again after a challenge or a redirect: it waits, and then fails. */
  readonly sendsBodyOnce?: boolean;
  /** Sent when the server asks for it. */
  readonly login?: Login | undefined;
  /** Which redirects to follow, by the names of Ansible's `follow_redirects`. */
  readonly redirects: 'all' | 'safe' | 'urllib2' | 'none';
}

export interface HttpOptions {
  /** For each wait on the server, not for the whole answer. */
  readonly timeoutSeconds: number;
  /** Unpack an answer whose encoding is gzip. */
  readonly decompress?: boolean | undefined;
  /** Headers that are not sent again after a redirect. */
  readonly unredirectedHeaders?: readonly string[] | undefined;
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

/** The answer in one exchange, before any redirect is followed. */
export interface HttpAnswer extends HttpHead {
  /** Each Set-Cookie header by itself. */
  readonly setCookies: readonly string[];
  /** Unless it was saved somewhere. */
  readonly body?: Readable;
}

export interface HttpResponse extends HttpHead {
  /** It must be read or destroyed. */
  readonly body: Readable;
  readonly cookies: ReadonlyMap<string, string>;
}

/** There was no answer. The message has the form that Ansible's has, since playbooks look into it. */
export class RequestFailure extends Error {
  constructor(
    message: string,
    /** The cause alone, for callers that word the failure themselves. */
    readonly reason: string = message,
  ) {
    super(message);
  }

  static of(reason: string): RequestFailure {
    return new RequestFailure(`Request failed: <urlopen error ${reason}>`, reason);
  }
}

/** What the request line asks for. */
export function targetOf({ url, target }: HttpRequest): string {
  return target ?? url.pathname + url.search;
}

/** The user and password that an address holds. */
export function loginIn({ username, password }: URL): Login | undefined {
  return username ? { user: decodeURIComponent(username), password: decodeURIComponent(password) } : undefined;
}

export function cookieHeader(cookies: ReadonlyMap<string, string>): string {
  return [...cookies].map(([name, value]) => `${name}=${value}`).join('; ');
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
