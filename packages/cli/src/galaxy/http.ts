import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  basicAuthorization,
  controllerNetwork,
  type HttpRequest,
  loginIn,
  messageOf,
  RequestFailure,
  sendHttp,
  UnderstudyError,
} from '@understudy/core';

export interface HttpOptions {
  /** The variables that may name proxies. */
  readonly environment: Readonly<Record<string, string | undefined>>;
  readonly verifiesCertificates: boolean;
  readonly timeoutSeconds: number;
  readonly credentials?: HttpRequest['credentials'];
}

/** A server that answers so is busy or restarting, and is asked again. */
const PASSING_STATUSES = [429, 502, 503, 504, 520];
const RETRIES = 6;
const LONGEST_WAIT_SECONDS = 40;

/** The response's body, or undefined for a 404. */
export async function get(address: string, options: HttpOptions, retry = 0): Promise<Readable | undefined> {
  const url = new URL(address);
  const login = loginIn(url);
  const credentials = login
    ? { origin: url.origin, headers: { Authorization: basicAuthorization(login) } }
    : options.credentials;
  const request: HttpRequest = {
    url,
    method: 'GET',
    headers: { 'User-Agent': 'understudy' },
    credentials,
    redirects: 'all',
  };
  const response = await sendHttp(controllerNetwork(options), request, options).catch((error) => fail(url, error));
  const { status, reason, body } = response;
  if (status === 200) return Readable.from(chunksOf(body, url));
  body.destroy();
  if (status === 404) return undefined;
  if (PASSING_STATUSES.includes(status ?? 0) && retry < RETRIES) {
    const asked = Number(response.headers['retry-after']);
    await sleep(1000 * Math.min(LONGEST_WAIT_SECONDS, asked >= 0 ? asked : Math.random() * 2 ** (retry + 1)));
    return get(address, options, retry + 1);
  }
  throw new UnderstudyError('failed', `${shown(new URL(response.url))} answered ${status} ${reason}`);
}

async function* chunksOf(body: Readable, url: URL): AsyncIterable<Buffer> {
  try {
    yield* body;
  } catch (error) {
    const reason = error instanceof RequestFailure ? error.reason : `it was cut short (${messageOf(error)})`;
    throw new UnderstudyError('failed', `Could not get ${shown(url)}: ${reason}`);
  }
}

function fail(url: URL, error: unknown): never {
  if (!(error instanceof RequestFailure)) throw error;
  throw new UnderstudyError('failed', `Could not get ${shown(url)}: ${error.reason}`);
}

/** An address may hold a password, and its query a signature. */
function shown(url: URL): string {
  return url.origin + url.pathname;
}
