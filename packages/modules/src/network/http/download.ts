import { STATUS_CODES } from 'node:http';
import { type Host, HostError } from '@understudy/core';
import { runChecked } from '../../shared/commands.ts';
import { type HttpHead, type HttpRequest, RequestFailure } from './request.ts';

/** What Python would say where curl exits with these codes. */
const CURL_FAULTS: Readonly<Record<number, string>> = {
  6: '[Errno -2] Name or service not known',
  7: '[Errno 111] Connection refused',
  28: 'timed out',
  60: '[SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed',
};

/**
 * Saves an answer's body at a path on the host. The host's curl does it, where there is one and it can do
 * what is asked. Otherwise the bytes pass through the controller, on a stream that starts on the host.
 */
export async function download(host: Host, request: HttpRequest, path: string): Promise<HttpHead> {
  const { url, params } = request;
  if (url.protocol === 'file:') return copyLocalFile(host, url, path);
  const curl = params.unredirected_headers.length === 0 ? await host.which('curl') : undefined;
  if (curl) return withCurl(host, curl, request, path);
  const { sendRequest } = await import('./client.ts');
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

async function withCurl(host: Host, curl: string, request: HttpRequest, path: string): Promise<HttpHead> {
  const { http_proxy, HTTP_PROXY } = (await host.identity()).environment;
  // Unlike Python, curl does not read this variable in capitals.
  const environment = { http_proxy: http_proxy ?? HTTP_PROXY ?? '' };
  // The settings go in on standard input, since they may hold a password or a token.
  const { rc, stdout, stderr } = await host.run([curl, '--disable', '--config', '-'], {
    stdin: curlConfig(request, path),
    environment,
  });
  if (rc !== 0) throw RequestFailure.of(CURL_FAULTS[rc] ?? stderr.trim().replace(/^curl: \(\d+\) /, ''));
  const head = parseCurlOutput(stdout);
  if (head.status === 200 && request.params.decompress && head.headers['content-encoding']?.toLowerCase() === 'gzip') {
    await host.rename(path, `${path}.gz`);
    await runChecked(host, ['gzip', '-d', `${path}.gz`]);
  }
  // For an empty body, an old curl makes no file.
  await host.touch(path);
  return head;
}

/** The text of a curl configuration file. */
export function curlConfig({ url, method, headers, login, params }: HttpRequest, path: string): string {
  const seconds = String(params.timeout);
  const settings: (readonly [string, string | boolean | undefined])[] = [
    ['url', url.href],
    ['output', path],
    ['dump-header', '-'],
    ['write-out', '%{url_effective}'],
    ...['silent', 'show-error', 'location', 'globoff'].map((name) => [name, true] as const),
    ['max-redirs', '10'],
    ['head', method === 'HEAD'],
    ['proto', '=http,https,ftp'],
    ['proto-redir', '=http,https,ftp'],
    ['cookie', '/dev/null'],
    ['connect-timeout', seconds],
    ['speed-time', seconds],
    ['speed-limit', '1'],
    ...Object.entries(headers).map(([name, value]) => ['header', `${name}: ${value}`.replace(/[\r\n]/g, ' ')] as const),
    ['user', login && `${login.user}:${login.password}`],
    ['anyauth', login !== undefined],
    ['insecure', !params.validate_certs],
    ['cert', params.client_cert?.replaceAll(':', '\\:')],
    ['key', params.client_key],
    ['ciphers', params.ciphers?.join(':')],
    ['noproxy', !params.use_proxy && '*'],
  ];
  const quoted = (value: string): string =>
    `"${value.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\r', '\\r')}"`;
  return settings
    .map(([name, value]) => (value === true ? `${name}\n` : value ? `${name} = ${quoted(value)}\n` : ''))
    .join('');
}

/** curl prints the head of each answer on the way, and then the last address. */
export function parseCurlOutput(output: string): HttpHead {
  const lines = output.split(/\r?\n/);
  const url = lines.pop() ?? '';
  const start = lines.findLastIndex((line) => line.startsWith('HTTP/'));
  const [, status, reason = ''] = /^HTTP\/\S+ (\d+) ?(.*)/.exec(lines[start] ?? '') ?? [];
  const fields = lines.slice(start + 1).flatMap((line) => {
    const [, name, value = ''] = /^([\w-]+):\s*(.*)/.exec(line) ?? [];
    return name ? [[name.toLowerCase(), value] as const] : [];
  });
  // HTTP/2 has no words for a status.
  const words = reason || (STATUS_CODES[status ?? ''] ?? '');
  return { status: status ? Number(status) : null, reason: words, headers: Object.fromEntries(fields), url };
}

/** The name for a file that is saved into a folder: the server's choice, else the end of the address. */
export function suggestedName({ headers, url }: HttpHead): string {
  const offered = /filename="?([^";]+)/.exec(headers['content-disposition'] ?? '')?.[1];
  const name = (offered ?? new URL(url).pathname).split('/').at(-1) ?? '';
  return /^\.{0,2}$/.test(name) ? 'index.html' : name;
}
