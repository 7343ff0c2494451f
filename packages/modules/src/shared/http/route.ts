import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { isIP } from 'node:net';
import type { Duplex } from 'node:stream';
import { type ConnectionOptions, connect as connectTls } from 'node:tls';
import { type Host, messageOf } from '@understudy/core';
import { readRequired, unlessRefused } from '../commands.ts';
import type { UrlParams } from './parameters.ts';
import { basicAuthorization, type Headers, RequestFailure } from './request.ts';

/** Where the families of Linux, and macOS, keep the authorities that they trust. */
const AUTHORITY_BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
  '/etc/ssl/cert.pem',
];

/** The proxy that the environment names for an address. */
export function proxyFor(url: URL, environment: Readonly<Record<string, string>>): URL | undefined {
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

function bareHost(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, '');
}

function portOf(url: URL): number {
  return Number(url.port) || (url.protocol === 'https:' ? 443 : 80);
}

export interface Route {
  readonly socket: Duplex;
  /** The target of the request line, and what a proxy needs besides. */
  readonly path: string;
  readonly headers: Headers;
}

/** A stream from the host to the server: through the host's proxy, and with the host's certificates. */
export async function openRoute(host: Host, url: URL, params: UrlParams): Promise<Route> {
  const proxy = params.proxy ?? (params.use_proxy ? proxyFor(url, (await host.identity()).environment) : undefined);
  const tls = url.protocol === 'https:' ? await tlsOptions(host, url, params) : undefined;
  const first = proxy ?? url;
  const socket = await host.connect(bareHost(first), portOf(first), { timeoutMs: params.timeout * 1000 });
  const login = proxy?.username && {
    user: decodeURIComponent(proxy.username),
    password: decodeURIComponent(proxy.password),
  };
  const headers: Headers = login ? { 'Proxy-Authorization': basicAuthorization(login) } : {};
  const path = url.pathname + url.search;
  if (!tls) return { socket, path: proxy ? url.origin + path : path, headers };
  try {
    if (proxy) await tunnel(socket, `${url.hostname}:${portOf(url)}`, headers, params.timeout);
    const secure = connectTls({ ...tls, socket });
    secure.once('close', () => socket.destroy());
    await once(secure, 'secureConnect', { signal: AbortSignal.timeout(params.timeout * 1000) });
    return { socket: secure, path, headers: {} };
  } catch (error) {
    socket.destroy();
    throw error instanceof RequestFailure ? error : RequestFailure.of(tlsComplaint(error));
  }
}

async function tunnel(socket: Duplex, target: string, headers: Headers, seconds: number): Promise<void> {
  const asking = httpRequest({
    method: 'CONNECT',
    path: target,
    headers: { Host: target, ...headers },
    createConnection: () => socket,
  });
  const [answer] = await once(asking.end(), 'connect', { signal: AbortSignal.timeout(seconds * 1000) });
  if (answer.statusCode !== 200)
    throw RequestFailure.of(`Tunnel connection failed: ${answer.statusCode} ${answer.statusMessage}`);
}

function tlsComplaint(error: unknown): string {
  const code = error instanceof Error && 'code' in error ? String(error.code) : '';
  if (code === 'ABORT_ERR') return 'The handshake operation timed out';
  const unverified = /CERT|SIGNATURE|ISSUER/.test(code) && !code.startsWith('ERR_SSL');
  return unverified
    ? `[SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed: ${messageOf(error)}`
    : `[SSL] ${messageOf(error)}`;
}

async function tlsOptions(host: Host, url: URL, params: UrlParams): Promise<ConnectionOptions> {
  const { client_cert, client_key, validate_certs } = params;
  const [ca, cert, key] = await Promise.all([
    validate_certs && !params.tls?.ca ? authorities(host, params.ca_path) : undefined,
    client_cert ? readRequired(host, client_cert) : undefined,
    client_cert ? readRequired(host, client_key ?? client_cert) : undefined,
  ]);
  const name = bareHost(url);
  const ciphers = params.ciphers?.length ? { ciphers: params.ciphers.join(':') } : {};
  return {
    host: name,
    servername: isIP(name) ? undefined : name,
    rejectUnauthorized: validate_certs,
    ca,
    cert,
    key,
    ...ciphers,
    ...params.tls,
  };
}

/** Never the controller's own: a host that trusts nobody verifies nothing. */
async function authorities(host: Host, chosen: string | undefined): Promise<Buffer[]> {
  if (chosen) return [await readRequired(host, chosen)];
  const { SSL_CERT_FILE, SSL_CERT_DIR } = (await host.identity()).environment;
  const inFolder = SSL_CERT_DIR ? await host.glob(`${SSL_CERT_DIR}/*.[0-9]`) : [];
  const paths = [...(SSL_CERT_FILE ? [SSL_CERT_FILE] : []), ...inFolder, ...AUTHORITY_BUNDLES];
  const bundles = await Promise.all(paths.map((path) => unlessRefused(host.readFile(path))));
  return bundles.filter((bundle) => bundle !== undefined);
}
