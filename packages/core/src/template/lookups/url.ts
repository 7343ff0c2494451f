import type { Readable } from 'node:stream';
import { messageOf, UnderstudyError } from '../../errors/error.ts';
import { sendHttp } from '../../http/client.ts';
import { controllerNetwork } from '../../http/network.ts';
import { basicAuthorization, type HttpRequest, loginIn, mergeHeaders, RequestFailure } from '../../http/request.ts';
import { asDict } from '../../values/collections.ts';
import { fault } from '../../values/fault.ts';
import { checkLimit } from '../../values/limits.ts';
import { toStr } from '../../values/repr.ts';
import { decodeText } from '../../values/text.ts';
import type { TemplateEnvironment } from '../api.ts';
import type { Plugin } from '../context.ts';
import { Options } from './options.ts';

const OPTIONS =
  'validate_certs split_lines use_proxy username password headers force timeout http_agent force_basic_auth follow_redirects ca_path'.split(
    ' ',
  );

/** The text at a URL, fetched by the controller. */
export const url: Plugin = (context, terms, keywords) => {
  const unknown = [...keywords.keys()].find((name) => !OPTIONS.includes(name));
  if (unknown) throw new UnderstudyError('unsupported', `The url lookup's option '${unknown}' is not supported`);
  const options = new Options(keywords);
  return terms.map(toStr).flatMap((address) => {
    const text = context.outside.once(`url ${address}`, (environment) => download(address, options, environment));
    return options.flag('split_lines', true)
      ? (text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? []).map((line) => line.replace(/[\r\n]+$/, ''))
      : text;
  });
};

async function download(
  address: string,
  options: Options,
  { environment, signal }: TemplateEnvironment,
): Promise<string> {
  const network = controllerNetwork({
    environment: options.flag('use_proxy', true) ? environment : {},
    verifiesCertificates: options.flag('validate_certs', true),
    authorities: options.text('ca_path'),
    signal,
  });
  try {
    const timeoutSeconds = Number(options.text('timeout') ?? 10);
    const { status, reason, body } = await sendHttp(network, requestFor(new URL(address), options), {
      timeoutSeconds,
      decompress: true,
    });
    if (status !== null && status < 300) return await bodyOf(body);
    body.destroy();
    throw fault(`Received HTTP error for ${address} : HTTP Error ${status}: ${reason}`);
  } catch (error) {
    if (error instanceof UnderstudyError) throw error;
    const cause = error instanceof RequestFailure ? `<urlopen error ${error.reason}>` : messageOf(error);
    throw fault(`Failed lookup url for ${address} : ${cause}`);
  }
}

/** Credentials go only to the server that was named. */
function requestFor(url: URL, options: Options): HttpRequest {
  const user = options.text('username');
  const login = user ? { user, password: options.text('password') ?? '' } : loginIn(url);
  const given = [...(asDict(options.value('headers')) ?? [])].map(
    ([name, value]) => [toStr(name), toStr(value)] as const,
  );
  const isCredential = (name: string): boolean => /^(authorization|cookie)$/i.test(name);
  const credentials = mergeHeaders(
    login && options.flag('force_basic_auth', false) ? { Authorization: basicAuthorization(login) } : {},
    Object.fromEntries(given.filter(([name]) => isCredential(name))),
  );
  const headers = mergeHeaders(
    { 'User-Agent': options.text('http_agent') ?? 'ansible-httpget' },
    options.flag('force', false) ? { 'Cache-Control': 'no-cache' } : {},
    Object.fromEntries(given.filter(([name]) => !isCredential(name))),
  );
  const redirects = /^(none|no|false)$/i.test(options.text('follow_redirects') ?? '') ? 'none' : 'all';
  return { url, method: 'GET', headers, login, credentials: { origin: url.origin, headers: credentials }, redirects };
}

async function bodyOf(body: Readable): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    checkLimit('characters', size, 'The length of a download');
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks));
}
