import { RequestFailure } from './request.ts';

/** The proxy that the environment names for an address. */
export function proxyFor(url: URL, environment: Readonly<Record<string, string | undefined>>): URL | undefined {
  const variable = (name: string): string => environment[name] ?? environment[name.toUpperCase()] ?? '';
  const proxy = variable(`${url.protocol.slice(0, -1)}_proxy`);
  const exceptions = variable('no_proxy')
    .split(',')
    .map((name) => name.trim().replace(/^\.+/, '').toLowerCase());
  const excepts = (name: string): boolean =>
    [bareHost(url), url.host].some((host) => host === name || host.endsWith(`.${name}`));
  if (proxy === '' || variable('no_proxy') === '*' || exceptions.filter(Boolean).some(excepts)) return undefined;
  const address = proxy.includes('://') ? proxy : `http://${proxy}`;
  if (!URL.canParse(address)) throw RequestFailure.of('the proxy variable is not a valid address');
  return new URL(address);
}

/** Without the brackets of an IPv6 address. */
export function bareHost(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, '');
}
