import {
  evenInCheckMode,
  followHttp,
  type Host,
  HostError,
  type HttpAnswer,
  type HttpHead,
  RequestFailure,
} from '@understudy/core';
import { runChecked } from '../../shared/commands.ts';
import type { UrlRequest } from '../../shared/http/request.ts';
import { withCurl } from './curl.ts';
import { hasGnuWget, withWget } from './wget.ts';

/**
 * Saves an answer's body at a path in a private folder on the host. The host's curl or wget does it, if it
 * can do what is asked. Otherwise the bytes pass through the controller, on a stream that starts on the host.
 * The caller has looked for `curl`, in a round trip that it needed anyway.
 */
export async function download(
  host: Host,
  request: UrlRequest,
  path: string,
  curl: string | undefined,
): Promise<HttpHead> {
  if (request.url.protocol === 'file:') return copyLocalFile(host, request.url, path);
  const { params } = request;
  const tool = await findTool(host, curl, params.ciphers ?? []);
  if (!tool) return throughController(host, request, path);
  const head = await followHttp(request, { unredirectedHeaders: params.unredirected_headers }, async (each) => {
    // For an empty body, an old curl makes no file, or leaves what the last exchange saved.
    const [, answer] = await Promise.all([host.writeFile(path, ''), tool({ ...each, params }, path)]);
    return { ...answer, hasBody: each.method !== 'HEAD' };
  });
  const packed = params.decompress && head.headers['content-encoding']?.toLowerCase() === 'gzip';
  if (packed && head.status === 200 && head.hasBody) {
    await host.rename(path, `${path}.gz`);
    await runChecked(evenInCheckMode(host), ['gzip', '-d', `${path}.gz`]);
  }
  return head;
}

type Tool = (request: UrlRequest, path: string) => Promise<HttpAnswer>;

async function findTool(host: Host, curl: string | undefined, ciphers: readonly string[]): Promise<Tool | undefined> {
  if (curl) return (request, path) => withCurl(host, curl, request, path);
  return ciphers.length === 0 && (await hasGnuWget(host))
    ? (request, path) => withWget(host, request, path)
    : undefined;
}

async function throughController(host: Host, request: UrlRequest, path: string): Promise<HttpHead> {
  const { sendRequest } = await import('../../shared/http/client.ts');
  const { body, ...head } = await sendRequest(host, request);
  try {
    if (head.status === 200) await host.writeFile(path, { open: () => body });
    return head;
  } finally {
    body.destroy();
  }
}

async function copyLocalFile(host: Host, url: URL, path: string): Promise<HttpHead> {
  const hostPath = decodeURIComponent(url.pathname);
  const info = await host.stat(hostPath, { follow: true });
  if (info?.type !== 'file') throw RequestFailure.of(new HostError(info ? 'EISDIR' : 'ENOENT', hostPath).message);
  await host.writeFile(path, { hostPath });
  return { status: null, reason: '', headers: { 'content-length': String(info.size) }, url: url.href };
}

/** The name for a file that is saved into a folder: the server's choice, else the end of the address. */
export function suggestedName({ headers, url }: HttpHead, path = new URL(url).pathname): string {
  const offered = /filename="?([^";]+)/.exec(headers['content-disposition'] ?? '')?.[1];
  const name = (offered ?? path).split('/').at(-1) ?? '';
  return /^\.{0,2}$/.test(name) ? 'index.html' : name;
}
