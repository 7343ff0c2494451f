interface Cookie {
  readonly name: string;
  readonly value: string;
  /** A host; or, after a dot, a host and all below it. */
  readonly domain: string;
  readonly path: string;
  readonly secure: boolean;
}

/** The cookies of one request and its redirects, kept by the rules of Python's `http.cookiejar`. */
export class CookieJar {
  readonly #cookies = new Map<string, Cookie>();

  /** All that were kept, by name. */
  get values(): Map<string, string> {
    const cookies = [...this.#cookies.values()];
    const rank = (field: 'domain' | 'path', { [field]: value }: Cookie): number =>
      cookies.findIndex((each) => each[field] === value);
    const grouped = cookies.toSorted(
      (a, b) => rank('domain', a) - rank('domain', b) || rank('path', a) - rank('path', b),
    );
    return new Map(grouped.map(({ name, value }) => [name, value]));
  }

  /** Takes a Set-Cookie header from the answer for an address. */
  add(header: string, url: URL): void {
    const [[name = '', value = ''] = [], ...rest] = header.split(';').map((field) => {
      const [before = '', ...after] = field.split('=');
      return [before.trim(), after.join('=').trim()] as const;
    });
    const attributes = new Map(rest.map(([key, text]) => [key.toLowerCase(), text.replace(/^"|"$/g, '')]));
    const domain = attributes.get('domain')?.toLowerCase().replace(/^\.?/, '.') ?? url.hostname;
    const path = attributes.get('path') || url.pathname.replace(/\/[^/]*$/, '') || '/';
    const isTopLevel = /^\.[^.]*$/.test(domain) && domain !== `.${url.hostname}`;
    if (name === '' || isTopLevel || !covers(domain, url)) return;
    const key = `${domain} ${path} ${name}`;
    if (hasExpired(attributes)) this.#cookies.delete(key);
    else this.#cookies.set(key, { name, value, domain, path, secure: attributes.has('secure') });
  }

  /** The Cookie header for an address, with the longest paths first. Empty if no cookie is for it. */
  headerFor(url: URL): string {
    return [...this.#cookies.values()]
      .filter(({ domain, secure }) => covers(domain, url) && (!secure || url.protocol === 'https:'))
      .filter(({ path }) => url.pathname === path || url.pathname.startsWith(path.replace(/\/?$/, '/')))
      .sort((a, b) => b.path.length - a.path.length)
      .map(({ name, value }) => `${name}=${value}`)
      .join('; ');
  }
}

function covers(domain: string, { hostname }: URL): boolean {
  return domain.startsWith('.') ? `.${hostname}`.endsWith(domain) : hostname === domain;
}

function hasExpired(attributes: ReadonlyMap<string, string>): boolean {
  const age = attributes.get('max-age');
  return age ? Number(age) <= 0 : Date.parse(attributes.get('expires') ?? '') <= Date.now();
}
