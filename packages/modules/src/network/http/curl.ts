import { evenInCheckMode, type Host, type HttpAnswer, RequestFailure, targetOf } from '@understudy/core';
import type { UrlRequest } from '../../shared/http/request.ts';
import { proxyVariables, readHead } from './printed.ts';

/** What Python would say where curl exits with these codes. */
const CURL_ERRORS: Readonly<Record<number, string>> = {
  6: '[Errno -2] Name or service not known',
  7: '[Errno 111] Connection refused',
  28: 'timed out',
  60: '[SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed',
};

/** Has the host's curl make one exchange, and save the answer's body. */
export async function withCurl(host: Host, curl: string, request: UrlRequest, path: string): Promise<HttpAnswer> {
  // The settings go in on standard input, since they may hold a password or a token.
  const options = { stdin: curlConfig(request, path), environment: await proxyVariables(host) };
  const { rc, stdout, stderr } = await evenInCheckMode(host).run([curl, '--disable', '--config', '-'], options);
  if (rc !== 0) throw RequestFailure.of(CURL_ERRORS[rc] ?? stderr.trim().replace(/^curl: \(\d+\) /, ''));
  return readHead(stdout.split(/\r?\n/), request.url.href);
}

/** The text of a curl configuration file. */
function curlConfig(request: UrlRequest, path: string): string {
  const { url, method, headers, login, params } = request;
  const seconds = String(params.timeout);
  const settings: (readonly [string, string | boolean | undefined])[] = [
    ['url', url.origin + targetOf(request)],
    // In place of a body, it would save the head.
    ['output', method === 'HEAD' ? '/dev/null' : path],
    ['dump-header', '-'],
    ...['silent', 'show-error', 'path-as-is', 'globoff'].map((name) => [name, true] as const),
    ['head', method === 'HEAD'],
    ['proto', '=http,https,ftp'],
    ['connect-timeout', seconds],
    ['speed-time', seconds],
    ['speed-limit', '1'],
    // Without a value, these take away curl's own.
    ['header', 'Accept:'],
    ['header', 'Proxy-Connection:'],
    ...Object.entries(headers).map(([name, value]) => ['header', `${name}: ${value}`.replace(/[\r\n]/g, ' ')] as const),
    ['user', url.protocol === 'ftp:' && login && `${login.user}:${login.password}`],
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
