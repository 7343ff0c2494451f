import { text } from 'node:stream/consumers';
import {
  type Dict,
  type Headers,
  type Host,
  isDict,
  type ModuleContext,
  ModuleFailure,
  RequestFailure,
  repr,
  toJson,
  type Value,
} from '@understudy/core';
import { sendRequest } from '../../shared/http/client.ts';
import type { UrlRequest } from '../../shared/http/request.ts';
import { tryJson } from '../../shared/json.ts';
import { TaskClock } from '../../shared/task-clock.ts';
import { textAt } from '../fields.ts';
import { type Access, resolveAccess } from './access.ts';
import { locateKubeconfig } from './kubeconfig.ts';
import type { AccessParams } from './parameters.ts';

const MOST_RETRIES = 10;
/** Longer than the minute that an API server allows itself. */
const TIMEOUT_SECONDS = 70;

export interface Call {
  readonly query?: Readonly<Record<string, string | undefined>>;
  readonly body?: Value;
  readonly contentType?: string;
  /** A 429 is the answer, and no reason to try again. */
  readonly once?: boolean;
}

/** The API server refused. */
export class ApiError extends ModuleFailure {
  constructor(
    readonly status: number,
    readonly reason: string,
    readonly body: string,
    doing = 'The API server refused',
  ) {
    // Playbooks look into this text, which in Ansible is Python's form for bytes.
    super(`${doing}: b${repr(body)}`, { status, error: status, reason });
  }

  /** The server's own sentence. */
  get explanation(): string {
    return textAt(tryJson(this.body), 'message') ?? this.body;
  }
}

export function isStatus(error: unknown, ...statuses: readonly number[]): error is ApiError {
  return error instanceof ApiError && statuses.includes(error.status);
}

/** A `catch` handler that puts these words before the server's refusal. */
export function refusedAs(words: string): (error: unknown) => never {
  return (error) => {
    throw error instanceof ApiError ? new ApiError(error.status, error.reason, error.body, words) : error;
  };
}

/** A `catch` handler that gives undefined for what is not there. */
export function unlessMissing(error: unknown): undefined {
  if (isStatus(error, 404)) return undefined;
  throw error;
}

/** Speaks to an API server from the task's host. In check mode every write is a dry run. */
export class ApiClient {
  private constructor(
    readonly context: ModuleContext<AccessParams>,
    private access: Access,
  ) {}

  static async open(context: ModuleContext<AccessParams>): Promise<ApiClient> {
    const kubeconfig = (await locateKubeconfig(context, context.params.kubeconfig)) ?? undefined;
    const params = { ...context.params, kubeconfig };
    return new ApiClient({ ...context, params }, await resolveAccess(context.host, params));
  }

  get isDryRun(): boolean {
    return this.context.checkMode;
  }

  get server(): Pick<Access, 'server' | 'verifies' | 'proxy'> {
    return this.access;
  }

  /** A clock for waiting, which stops with the task. */
  startClock(): TaskClock {
    return new TaskClock(this.context.signal);
  }

  warn(message: string): void {
    this.context.controller.warn(message);
  }

  async call(method: string, path: string, call: Call = {}): Promise<Dict> {
    const { status, reason, content } = await this.send(method, path, call);
    const answer = tryJson(content);
    if (isDict(answer)) return answer;
    throw new ApiError(status, reason, content);
  }

  /** For an answer that is no object, such as a log. */
  async readText(path: string, query: Call['query']): Promise<string> {
    return (await this.send('GET', path, { query })).content;
  }

  private async send(method: string, path: string, call: Call): Promise<Answer> {
    const { host, params, signal } = this.context;
    for (let retries = 0; ; retries++) {
      signal.throwIfAborted();
      const answer = await exchange(host, this.request(method, path, call));
      const { status, reason, headers, content } = answer;
      if (status < 300) return answer;
      const delay = call.once || retries === MOST_RETRIES ? undefined : retryDelay(status, headers);
      // A token may expire during a long wait.
      if (status === 401 && retries === 0) this.access = await resolveAccess(host, params);
      else if (delay !== undefined) await this.startClock().pause(delay);
      else throw new ApiError(status, reason, content);
    }
  }

  request(method: string, path: string, { query, body, contentType }: Call = {}): UrlRequest {
    const { server, verifies, tls, proxy, headers, impersonatedGroups } = this.access;
    const url = new URL(server + path);
    const dryRun = this.isDryRun && method !== 'GET' ? 'All' : undefined;
    for (const [name, value] of Object.entries({ ...query, dryRun })) if (value) url.searchParams.set(name, value);
    const own = { Accept: 'application/json', 'Content-Type': contentType ?? 'application/json', 'User-Agent': AGENT };
    return {
      url,
      method,
      headers: { ...own, ...headers },
      repeatedHeaders: { 'Impersonate-Group': impersonatedGroups },
      body: body === undefined ? undefined : Buffer.from(toJson(body)),
      login: undefined,
      redirects: 'none',
      params: { ...PLAIN_REQUEST, url: url.href, validate_certs: verifies, tls, proxy },
    };
  }
}

/** The server names a field's manager after this. It is kubernetes.core's, so that either can follow the other. */
const AGENT = 'OpenAPI-Generator/understudy';

/** A request that takes nothing from the host but its network. */
const PLAIN_REQUEST = {
  timeout: TIMEOUT_SECONDS,
  http_agent: AGENT,
  unredirected_headers: [],
  decompress: true,
  force: false,
  force_basic_auth: false,
  use_gssapi: false,
  use_netrc: false,
  use_proxy: false,
};

interface Answer {
  readonly status: number;
  readonly reason: string;
  readonly headers: Headers;
  readonly content: string;
}

async function exchange(host: Host, request: UrlRequest): Promise<Answer> {
  try {
    const { status, reason, headers, body } = await sendRequest(host, request);
    return { status: status ?? 0, reason, headers, content: await text(body) };
  } catch (error) {
    throw unreached(request, error);
  }
}

/** The task's failure for a request that got no answer. Any other error stays as it is. */
export function unreached({ url }: UrlRequest, error: unknown): unknown {
  if (!(error instanceof RequestFailure)) return error;
  return new ModuleFailure(`Failed to reach the API server at ${url.origin}: ${error.message}`);
}

/** The seconds after which the server wants to be asked again, if it does. */
function retryDelay(status: number, headers: Headers): number | undefined {
  const asked = /^\d+$/.test(headers['retry-after'] ?? '') ? Number(headers['retry-after']) : undefined;
  if (status === 429) return asked ?? 1;
  return status >= 500 ? asked : undefined;
}

/** Does work that reads an object and then writes it, again for as long as another writer gets in between. */
export async function despiteConflicts<T>(work: () => Promise<T>): Promise<T> {
  for (let retries = 0; ; retries++) {
    try {
      return await work();
    } catch (error) {
      if (!isStatus(error, 409) || retries === MOST_RETRIES) throw error;
    }
  }
}
