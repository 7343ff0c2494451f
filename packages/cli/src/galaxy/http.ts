import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { messageOf, UnderstudyError } from '@understudy/core';

export interface HttpOptions {
  readonly verifiesCertificates: boolean;
  readonly timeoutSeconds: number;
  /** Sent only to `origin`, wherever redirects and links lead. */
  readonly credentials?: { readonly origin: string; readonly authorization: string } | undefined;
}

const MAX_REDIRECTS = 10;

/** The response's body, or undefined for a 404. */
export async function get(address: string, options: HttpOptions): Promise<IncomingMessage | undefined> {
  let url = new URL(address);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const response = await request(url, options);
    const { statusCode = 0, statusMessage, headers } = response;
    if (statusCode === 200) return response;
    response.resume();
    if (statusCode === 404) return undefined;
    if (headers.location === undefined)
      throw new UnderstudyError('failed', `${shown(url)} answered ${statusCode} ${statusMessage}`);
    url = new URL(headers.location, url);
  }
  throw new UnderstudyError('failed', `${shown(url)} redirects without end`);
}

function request(
  url: URL,
  { verifiesCertificates, timeoutSeconds, credentials }: HttpOptions,
): Promise<IncomingMessage> {
  const headers = {
    'user-agent': 'understudy',
    ...(credentials?.origin === url.origin && { authorization: credentials.authorization }),
  };
  return new Promise((resolve, reject) => {
    const client = url.protocol === 'https:' ? https : http;
    const pending = client.get(
      url,
      { headers, rejectUnauthorized: verifiesCertificates, timeout: timeoutSeconds * 1000 },
      resolve,
    );
    pending.on('timeout', () => pending.destroy(new Error('timed out')));
    pending.on('error', (error) =>
      reject(new UnderstudyError('failed', `Could not get ${shown(url)}: ${messageOf(error)}`)),
    );
  });
}

/** An address may hold a password, and its query a signature. */
function shown(url: URL): string {
  return url.origin + url.pathname;
}
