import { dirname, evenInCheckMode, type Host, type HttpAnswer, RequestFailure } from '@understudy/core';
import { linesOf, PLAIN_LOCALE, READ_ONLY, tryTool } from '../../shared/commands.ts';
import type { UrlRequest } from '../../shared/http/request.ts';
import { proxyVariables, readHead } from './printed.ts';

/** The exit codes that mean the server answered: with success, by refusing the login, or with another status. */
const ANSWERED = [0, 6, 8];
const UNVERIFIED = 5;
/** What Python would say where wget says this. */
const ERRORS: readonly (readonly [RegExp, string])[] = [
  [/Connection refused/, '[Errno 111] Connection refused'],
  [/unable to resolve host/, '[Errno -2] Name or service not known'],
  [/timed out/, 'timed out'],
];

/** BusyBox's wget will not do: it may verify no certificate. */
export async function hasGnuWget(host: Host): Promise<boolean> {
  return (await tryTool(host, ['wget', '--version'], READ_ONLY))?.stdout.startsWith('GNU Wget 1') ?? false;
}

/** Has the host's wget make one exchange, and save the answer's body at a path in a private folder. */
export async function withWget(host: Host, request: UrlRequest, path: string): Promise<HttpAnswer> {
  const { SSL_CERT_FILE } = (await host.identity()).environment;
  // The settings go in a file and the address on standard input, since either may hold a password or a token.
  await host.writeFile(`${path}.rc`, wgetConfig(request, SSL_CERT_FILE), { mode: 0o600 });
  // With another home, it leaves no record of the server in the user's.
  const environment = { ...PLAIN_LOCALE, ...(await proxyVariables(host)), HOME: dirname(path) };
  const argv = ['wget', `--config=${path}.rc`, '--progress=dot:giga', `--output-document=${path}`, '--input-file=-'];
  const { rc, stderr } = await evenInCheckMode(host).run(argv, { stdin: `${request.url.href}\n`, environment });
  const lines = linesOf(stderr);
  if (rc === UNVERIFIED) throw RequestFailure.of('[SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed');
  const head = readHead(
    lines.flatMap((line) => /^ {2}(\S.*)/.exec(line)?.[1] ?? []),
    request.url.href,
  );
  if (rc === 0 || (ANSWERED.includes(rc) && head.status !== null && head.status !== 200)) return head;
  throw RequestFailure.of(ERRORS.find(([words]) => words.test(stderr))?.[1] ?? lines.slice(-2).join(' '));
}

function wgetConfig({ url, method, headers, login, params }: UrlRequest, authorities: string | undefined): string {
  const settings = [
    ...Object.entries({
      server_response: 'on',
      netrc: 'off',
      tries: 1,
      max_redirect: 0,
      timeout: params.timeout,
      method: method === 'GET' ? undefined : method,
      ...(url.protocol === 'ftp:' && { user: login?.user, password: login?.password }),
      check_certificate: params.validate_certs ? 'on' : 'off',
      ca_certificate: authorities,
      certificate: params.client_cert,
      private_key: params.client_key,
      use_proxy: params.use_proxy ? 'on' : 'off',
    }),
    ...Object.entries(headers).map(([name, value]) => ['header', `${name}: ${value}`]),
  ];
  const lines = settings.filter(([, value]) => value !== undefined).map(([name, value]) => `${name} = ${value}`);
  return lines.map((line) => `${line.replace(/[\r\n]/g, ' ')}\n`).join('');
}
