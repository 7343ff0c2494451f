import { once } from 'node:events';
import { isIP } from 'node:net';
import type { Duplex } from 'node:stream';
import { messageOf } from '../errors/error.ts';
import type { Network } from './network.ts';
import { bareHost } from './proxy.ts';
import { basicAuthorization, type Headers, type HttpRequest, loginIn, RequestFailure, targetOf } from './request.ts';

export interface Route {
  readonly socket: Duplex;
  /** The target of the request line, and what a proxy needs besides. */
  readonly path: string;
  readonly headers: Headers;
}

/** A stream to the server: through the network's proxy, and with its certificates. */
export async function openRoute(network: Network, request: HttpRequest, timeoutSeconds: number): Promise<Route> {
  const { url } = request;
  const proxy = await network.proxyFor(url);
  const tls = url.protocol === 'https:' ? await network.tlsOptions() : undefined;
  const first = proxy ?? url;
  const socket = await network.connect(bareHost(first), portOf(first), timeoutSeconds * 1000);
  const login = proxy && loginIn(proxy);
  const headers: Headers = login ? { 'Proxy-Authorization': basicAuthorization(login) } : {};
  const path = targetOf(request);
  if (!tls) return { socket, path: proxy ? url.origin + path : path, headers };
  try {
    if (proxy) await tunnel(socket, `${url.hostname}:${portOf(url)}`, headers, timeoutSeconds);
    const host = bareHost(url);
    const { connect: connectTls } = await import('node:tls');
    const secure = connectTls({ host, servername: isIP(host) ? undefined : host, ...tls, socket });
    secure.once('close', () => socket.destroy());
    await once(secure, 'secureConnect', { signal: AbortSignal.timeout(timeoutSeconds * 1000) });
    return { socket: secure, path, headers: {} };
  } catch (error) {
    socket.destroy();
    throw error instanceof RequestFailure ? error : RequestFailure.of(tlsComplaint(error));
  }
}

async function tunnel(socket: Duplex, target: string, headers: Headers, seconds: number): Promise<void> {
  const { request: httpRequest } = await import('node:http');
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

function portOf(url: URL): number {
  return Number(url.port) || (url.protocol === 'https:' ? 443 : 80);
}
