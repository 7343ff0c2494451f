import type { ConnectionOptions } from 'node:tls';
import type { ParamsOf } from '@understudy/core';

/** What `uri` and `get_url` both take. */
export const URL_PARAMETERS = {
  url: { type: 'string', description: 'The address, as the host sees it.' },
  headers: { type: 'object', description: 'More headers for the request.' },
  unredirected_headers: {
    type: 'array',
    items: { type: 'string' },
    default: [],
    description: 'Headers that are not sent again after a redirect.',
  },
  http_agent: { type: 'string', default: 'ansible-httpget', description: 'The User-Agent header.' },
  force: { type: 'boolean', default: false, description: 'Ask for a fresh copy, whatever is cached or in place.' },
  url_username: { type: 'string', description: 'The user to log in as.' },
  url_password: { type: 'string', aliases: ['password'], secret: true, description: "That user's password." },
  force_basic_auth: { type: 'boolean', default: false, description: 'Send the login without waiting to be asked.' },
  use_netrc: { type: 'boolean', default: true, description: "Take a login from the host's `~/.netrc`." },
  use_proxy: { type: 'boolean', default: true, description: "Honour the host's `http_proxy` and `https_proxy`." },
  validate_certs: { type: 'boolean', default: true, description: "Check the server against the host's authorities." },
  client_cert: { type: 'string', format: 'path', description: 'A certificate on the host to log in with.' },
  client_key: { type: 'string', format: 'path', description: 'Its key, if that is in a file of its own.' },
  ciphers: { type: 'array', items: { type: 'string' }, description: 'The TLS ciphers to offer, by OpenSSL names.' },
  decompress: { type: 'boolean', default: true, description: 'Unpack an answer whose encoding is gzip.' },
  use_gssapi: { type: 'boolean', default: false, unsupported: 'Kerberos is not implemented.' },
} as const;

export type UrlParams = ParamsOf<{ properties: typeof URL_PARAMETERS }> & {
  readonly url: string;
  readonly timeout: number;
  readonly ca_path?: string | undefined;
  /** Takes the place of the proxy in the host's environment. */
  readonly proxy?: URL | undefined;
  /** Certificates and names that are at hand already, in place of those in the host's files. */
  readonly tls?: ConnectionOptions | undefined;
};
