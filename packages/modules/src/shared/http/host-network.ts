import type { ConnectionOptions } from 'node:tls';
import { type Host, HostError, type Network, proxyFor, RequestFailure, unlessRefused } from '@understudy/core';
import { readRequired } from '../commands.ts';
import type { UrlParams } from './parameters.ts';

/** Where the families of Linux, and macOS, keep the authorities that they trust. */
const AUTHORITY_BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
  '/etc/ssl/cert.pem',
];

/** The network as a host sees it: with the host's proxies and certificates. */
export function hostNetwork(host: Host, params: UrlParams): Network {
  return {
    connect: (address, port, timeoutMs) => host.connect(address, port, { timeoutMs }).catch(asRequestFailure),
    proxyFor: async (url) =>
      params.proxy ?? (params.use_proxy ? proxyFor(url, (await host.identity()).environment) : undefined),
    tlsOptions: () => tlsOptions(host, params).catch(asRequestFailure),
  };
}

function asRequestFailure(error: unknown): never {
  throw error instanceof HostError ? RequestFailure.of(connectionComplaint(error)) : error;
}

function connectionComplaint({ code, errno, reason, message }: HostError): string {
  if (code === 'ETIMEDOUT') return 'timed out';
  if (code === 'ENOENT' || code === 'EACCES') return message;
  return `[Errno ${/Name or service|name resolution/.test(reason) ? -2 : errno}] ${reason}`;
}

async function tlsOptions(host: Host, params: UrlParams): Promise<ConnectionOptions> {
  const { client_cert, client_key, validate_certs } = params;
  const [ca, cert, key] = await Promise.all([
    validate_certs && !params.tls?.ca ? authorities(host, params.ca_path) : undefined,
    client_cert ? readRequired(host, client_cert) : undefined,
    client_cert ? readRequired(host, client_key ?? client_cert) : undefined,
  ]);
  const ciphers = params.ciphers?.length ? { ciphers: params.ciphers.join(':') } : {};
  return { rejectUnauthorized: validate_certs, ca, cert, key, ...ciphers, ...params.tls };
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
