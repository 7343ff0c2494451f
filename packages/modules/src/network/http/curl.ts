import { type Host, type HttpHead, RequestFailure } from '@understudy/core';
import type { UrlRequest } from '../../shared/http/request.ts';
import { proxyVariables, readHead } from './printed.ts';

/** What Python would say where curl exits with these codes. */
const CURL_ERRORS: Readonly<Record<number, string>> = {
  6: '[Errno -2] Name or service not known',
  7: '[Errno 111] Connection refused',
  28: 'timed out',
  60: '[SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed',
};

/** Has the host's curl save an answer's body. */
export async function withCurl(host: Host, curl: string, request: UrlRequest, path: string): Promise<HttpHead> {
  // The settings go in on standard input, since they may hold a password or a token.
  const options = { stdin: curlConfig(request, path), environment: await proxyVariables(host) };
  const { rc, stdout, stderr } = await host.run([curl, '--disable', '--config', '-'], options);
  if (rc !== 0) throw RequestFailure.of(CURL_ERRORS[rc] ?? stderr.trim().replace(/^curl: \(\d+\) /, ''));
  const lines = stdout.split(/\r?\n/);
  const url = lines.pop() ?? '';
  return readHead(lines, url);
}

/** The text of a curl configuration file. */
function curlConfig({ url, method, headers, login, params }: UrlRequest, path: string): string {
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
