import { readFileSync } from 'node:fs';
import querystring from 'node:querystring';
import {
  cookieHeader,
  type DataObject,
  decodeText,
  defineModule,
  type FileContent,
  fromJson,
  type HttpResponse,
  isRedirect,
  joinPath,
  type ModuleContext,
  ModuleFailure,
  type ModuleResult,
  mergeHeaders,
  type ParamsOf,
  RequestFailure,
  repr,
  UnderstudyError,
  type Value,
} from '@understudy/core';
import { ManagedFiles } from '../shared/files/managed-files.ts';
import { FILE_PARAMETERS, type FileParams } from '../shared/files/parameters.ts';
import { sendRequest } from '../shared/http/client.ts';
import { URL_PARAMETERS } from '../shared/http/parameters.ts';
import { describeAnswer, prepareRequest, type UrlRequest, withoutLogin } from '../shared/http/request.ts';
import { withoutEndSlash } from '../shared/paths.ts';
import { TaskClock } from '../shared/task-clock.ts';
import { encodeBody } from './http/body.ts';
import { suggestedName } from './http/download.ts';

/** The most of an answer that is held in memory. One that only goes to `dest` may be of any size. */
const CONTENT_LIMIT = 128 * 1024 * 1024;

const parameters = {
  properties: {
    ...URL_PARAMETERS,
    headers: { ...URL_PARAMETERS.headers, takesNull: false },
    url_username: { ...URL_PARAMETERS.url_username, aliases: ['user'] },
    method: { type: 'string', default: 'GET', description: 'The HTTP method.' },
    body: { description: 'The body of the request: text, or data for `body_format`.' },
    body_format: {
      type: 'string',
      enum: ['form-urlencoded', 'json', 'raw', 'form-multipart'],
      default: 'raw',
      description: 'How to encode `body`.',
    },
    src: { type: 'string', description: 'A file to send as the body.' },
    remote_src: { type: 'boolean', default: false, description: '`src` is on the host, not on the controller.' },
    dest: { type: 'string', format: 'path', description: 'The file to save the answer in, or the folder for it.' },
    return_content: { type: 'boolean', default: false, description: 'Return the body of the answer as `content`.' },
    status_code: {
      type: 'array',
      items: { type: 'integer' },
      default: [200],
      description: 'The statuses that mean success.',
    },
    follow_redirects: {
      type: 'string',
      enum: ['all', 'no', 'none', 'safe', 'urllib2', 'yes'],
      default: 'safe',
      description: 'Which redirects to follow. `safe` follows those of GET and HEAD.',
    },
    timeout: { type: 'integer', default: 30, description: 'Seconds that the server may stay silent.' },
    creates: { type: 'string', format: 'path', description: 'Do nothing if this path exists.' },
    removes: { type: 'string', format: 'path', description: 'Do nothing unless this path exists.' },
    ca_path: { type: 'string', format: 'path', description: 'The authorities to trust, in a file on the host.' },
    unix_socket: { type: 'string', unsupported: 'Only TCP streams can be opened from a host.' },
    ...FILE_PARAMETERS,
  },
  required: ['url'],
  mutuallyExclusive: [['body', 'src']],
} as const;

type Context = ModuleContext<ParamsOf<typeof parameters>>;

export default defineModule({
  name: 'ansible.builtin.uri',
  summary: 'Makes an HTTP request from the host.',
  notes: [
    "The connection starts on the host, and uses the host's authorities, certificates and proxy variables. TLS itself is the controller's.",
  ],
  parameters,
  returns: {
    status: 'The status of the answer, or -1 if there was none. Each header is a key too, such as `content_type`.',
    content: 'The body, with `return_content`.',
    json: 'The body as data, if it is JSON.',
    cookies: 'The cookies that were set.',
    cookies_string: 'The same, as a Cookie header.',
    redirected: 'Whether a redirect was followed.',
    url: 'The last address.',
    path: 'The file that was saved.',
    elapsed: 'The seconds that it took.',
  },
  skipsUnchecked: true,

  async run(context) {
    const { params, host, signal } = context;
    const { creates, removes, status_code } = params;
    if (!/^[A-Z]+$/.test(params.method.toUpperCase()))
      throw new ModuleFailure("Parameter 'method' needs to be a single word in uppercase, like GET or POST.");
    if (creates && (await host.stat(creates, { follow: true }))) return skip(context, `'${creates}' exists`);
    if (removes && !(await host.stat(removes, { follow: true }))) return skip(context, `'${removes}' does not exist`);
    const clock = new TaskClock(signal);
    const outcome = await exchange(context).catch((error: unknown) => {
      if (!(error instanceof RequestFailure)) throw error;
      return withoutAnswer(context, error);
    });
    const result = { ...outcome, elapsed: clock.elapsed };
    if (status_code.includes(outcome.status)) return result;
    return {
      ...result,
      failed: true,
      msg: `Status code was ${outcome.status} and not ${repr([...status_code])}: ${outcome.msg}`,
    };
  },
});

/** As in Ansible, a missing file or a faulty form fails even a task that sends nothing. */
function skip({ params, controller }: Context, reason: string): ModuleResult {
  if (params.src && !params.remote_src) controller.findFile('files', params.src);
  if (params.body_format === 'form-multipart') encodeBody(params.body, params.body_format, controller);
  return { stdout: `skipped, since ${reason}` };
}

type UriResult = ModuleResult & { readonly status: number; readonly msg: string };

function withoutAnswer({ params: { url, return_content } }: Context, { message }: RequestFailure): UriResult {
  return {
    status: -1,
    msg: message,
    url: withoutLogin(url),
    redirected: false,
    content: return_content ? '' : undefined,
  };
}

async function exchange(context: Context): Promise<UriResult> {
  const { params, host } = context;
  const there = params.dest ? await host.stat(params.dest, { follow: true }) : undefined;
  const request = await buildRequest(context, there?.type === 'file' ? there.mtime : undefined);
  const response = await sendRequest(host, request);
  try {
    const status = response.status ?? 200;
    const isJson = /^[^;]*[/+](json|javascript)\b/i.test(response.headers['content-type'] ?? '');
    const isExpected = params.status_code.includes(status);
    const wantsText = params.return_content || isJson;
    // As in Ansible, the text of an expected error is returned under another key if nothing else asks for it.
    const showsBody = !wantsText && isExpected && status >= 300;
    const bytes = wantsText || showsBody ? await readWhole(response) : undefined;
    const text = bytes && decode(bytes, response);
    const path =
      params.dest && there?.type === 'directory' ? joinPath(params.dest, savedName(response, request)) : params.dest;
    const saves = isExpected && status !== 304;
    // As in Ansible, what is returned as `body` is not saved too.
    const saved = showsBody ? Buffer.alloc(0) : (bytes ?? { open: () => response.body });
    // Ansible tells where the redirects led only if the request succeeded.
    const url = status >= 300 || response.url === request.url.href ? withoutLogin(params.url) : response.url;
    return {
      ...headersOf(response),
      ...cookiesOf(response, status),
      ...(path && (await save(context, path, saves ? saved : undefined))),
      status,
      msg: describeAnswer(response),
      redirected: status < 300 && url !== params.url,
      url,
      content: params.return_content ? text : undefined,
      body: showsBody ? text : undefined,
      json: isJson && text ? parseJson(text) : undefined,
    };
  } finally {
    response.body.destroy();
  }
}

/** Unlike `get_url`, it decodes the path and looks past a final slash. Where no redirect may be followed, it goes by its target. */
function savedName(response: HttpResponse, { redirects }: UrlRequest): string {
  const { location = '' } = response.headers;
  const isUnfollowed = redirects === 'none' && isRedirect(response) && URL.canParse(location, response.url);
  const { pathname } = new URL(isUnfollowed ? location : '', response.url);
  return suggestedName(response, querystring.unescape(withoutEndSlash(pathname)));
}

async function buildRequest(context: Context, modified: number | undefined): Promise<UrlRequest> {
  const { params, host, controller } = context;
  const method = params.method.toUpperCase();
  const request = await prepareRequest(host, params, modified);
  const { bytes, type, isEmptyStream } = encodeBody(params.body, params.body_format, controller);
  const typed = type ? { 'Content-Type': type } : undefined;
  const body = params.src ? await readSource(context, params.src) : bytes;
  const headers = mergeHeaders(
    typed ?? (body || isEmptyStream ? { 'Content-Type': 'application/x-www-form-urlencoded' } : {}),
    isEmptyStream ? { 'Transfer-Encoding': 'chunked' } : {},
    request.headers,
    // Only the encoder knows the boundary.
    (params.body_format === 'form-multipart' && typed) || {},
  );
  const policy = params.follow_redirects;
  const redirects = policy === 'yes' ? 'all' : policy === 'no' ? 'none' : policy;
  return { ...request, method, headers, body, redirects, sendsBodyOnce: Boolean(params.src) };
}

async function readSource({ params, host, controller }: Context, src: string): Promise<Buffer> {
  const content = params.remote_src
    ? await host.readFile(await host.expandPath(src))
    : readFileSync(controller.findFile('files', src));
  if (!content) throw new ModuleFailure(`Unable to open source file ${src}`, { elapsed: 0 });
  return content;
}

async function readWhole({ body }: HttpResponse): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > CONTENT_LIMIT)
      throw new UnderstudyError('limit', `The answer is larger than ${CONTENT_LIMIT / 1024 / 1024} MiB`, {
        hint: 'Use get_url.',
      });
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function decode(bytes: Buffer, { headers }: HttpResponse): string {
  const charset = /charset="?([\w-]+)/i.exec(headers['content-type'] ?? '')?.[1] ?? 'utf-8';
  // To the web, and so to TextDecoder, this name means Windows-1252.
  if (/^(iso-8859-1|latin-?1)$/i.test(charset)) return bytes.toString('latin1');
  try {
    return /^utf-?8$/i.test(charset) ? decodeText(bytes) : new TextDecoder(charset).decode(bytes);
  } catch {
    return decodeText(bytes);
  }
}

function parseJson(text: string): Value | undefined {
  try {
    return fromJson(text);
  } catch {
    return undefined;
  }
}

/** A server names these keys, so it must not get to set those that mean something to the engine. */
function headersOf({ headers, url }: HttpResponse): DataObject {
  const absolute =
    headers.location && URL.canParse(headers.location, url) ? { location: new URL(headers.location, url).href } : {};
  const entries = Object.entries({ ...headers, ...absolute }).map(([name, value]) => [
    name.replaceAll('-', '_'),
    value,
  ]);
  return Object.fromEntries(
    entries.filter(
      ([name]) => !/^(_|ansible_|(changed|failed|skipped|unreachable|rc|diff|warnings)$)/.test(name ?? ''),
    ),
  );
}

/** Of an error, or a redirect that was not followed, Ansible tells only the last Set-Cookie header. */
function cookiesOf({ headers, cookies }: HttpResponse, status: number): DataObject {
  if (status < 300) return { cookies: new Map(cookies), cookies_string: cookieHeader(cookies) };
  // The comma in a date is not followed by a name and `=`.
  return { set_cookie: headers['set-cookie']?.split(/, (?=[^\s;,=]+=)/).at(-1) };
}

async function save(context: Context, path: string, content: FileContent | undefined): Promise<ModuleResult> {
  const files = new ManagedFiles(context);
  if (content) await put(files, path, content, context.params);
  return { changed: content !== undefined, path, ...(await files.resultKeys(await context.host.stat(path))) };
}

/** A file that holds the answer already keeps its time. */
async function put(files: ManagedFiles, path: string, content: FileContent, wanted: FileParams): Promise<unknown> {
  const { host } = files;
  const existing = await host.stat(path, { follow: true, checksum: 'sha1' });
  if (existing === undefined) return files.replace(path, content, { existing, wanted });
  const hostPath = `${await host.scratch()}/answer`;
  await host.writeFile(hostPath, content);
  const isSame = (await host.stat(hostPath, { checksum: 'sha1' }))?.checksum === existing.checksum;
  return isSame ? files.ensure(existing, wanted) : files.replace(path, { hostPath }, { existing, wanted });
}
