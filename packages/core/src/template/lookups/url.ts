import { readFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import type { RequestOptions } from 'node:https';
import { messageOf, UnderstudyError } from '../../errors/error.ts';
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
const MOST_REDIRECTS = 10;

/** The text at a URL, fetched by the controller. */
export const url: Plugin = (context, terms, keywords) => {
  const unknown = [...keywords.keys()].find((name) => !OPTIONS.includes(name));
  if (unknown) throw new UnderstudyError('unsupported', `The url lookup's option '${unknown}' is not supported`);
  const options = new Options(keywords);
  return terms.map(toStr).flatMap((address) => {
    const text = context.once(`url ${address}`, () => download(address, options, context.environment));
    return options.flag('split_lines', true)
      ? (text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? []).map((line) => line.replace(/[\r\n]+$/, ''))
      : text;
  });
};

async function download(address: string, options: Options, environment: TemplateEnvironment): Promise<string> {
  try {
    const start = new URL(address);
    let target = start;
    for (let hops = 0; ; hops++) {
      refuseProxy(target, options, environment);
      const response = await send(target, requestOptions(options, target.origin === start.origin, environment));
      const { statusCode = 0, statusMessage, headers } = response;
      if (statusCode < 300) return await bodyOf(response);
      response.destroy();
      const follows =
        statusCode < 400 && hops < MOST_REDIRECTS && !/^(none|no|false)$/i.test(options.text('follow_redirects') ?? '');
      if (!follows || !headers.location)
        throw fault(`Received HTTP error for ${address} : HTTP Error ${statusCode}: ${statusMessage}`);
      target = new URL(headers.location, target);
    }
  } catch (error) {
    throw error instanceof UnderstudyError ? error : fault(`Failed lookup url for ${address} : ${messageOf(error)}`);
  }
}

/** Going direct where Ansible would use a proxy could reach another server, or none. */
function refuseProxy({ protocol, hostname }: URL, options: Options, { environment }: TemplateEnvironment): void {
  const variable = (name: string): string => environment[name] ?? environment[name.toUpperCase()] ?? '';
  const isExempt = variable('no_proxy')
    .split(',')
    .map((entry) => entry.trim().replace(/^\./, ''))
    .some((entry) => entry === '*' || `.${hostname}`.endsWith(`.${entry}`));
  if (!options.flag('use_proxy', true) || !variable(`${protocol.slice(0, -1)}_proxy`) || isExempt) return;
  throw new UnderstudyError('unsupported', 'The url lookup through a proxy is not supported', {
    hint: 'Use the uri module, or pass use_proxy=false.',
  });
}

/** Credentials go only to the server that was named. */
function requestOptions(options: Options, isFirstServer: boolean, { signal }: TemplateEnvironment): RequestOptions {
  const [username, authorities] = [options.text('username'), options.text('ca_path')];
  const given = Array.from(
    asDict(options.value('headers')) ?? [],
    ([name, value]) => [toStr(name), toStr(value)] as const,
  );
  const headers = given.filter(([name]) => isFirstServer || !/^(authorization|cookie)$/i.test(name));
  return {
    headers: {
      'User-Agent': options.text('http_agent') ?? 'ansible-httpget',
      ...(options.flag('force', false) && { 'Cache-Control': 'no-cache' }),
      ...Object.fromEntries(headers),
    },
    auth: username && isFirstServer ? `${username}:${options.text('password') ?? ''}` : undefined,
    ca: authorities && readFileSync(authorities),
    rejectUnauthorized: options.flag('validate_certs', true),
    timeout: Number(options.text('timeout') ?? 10) * 1000,
    signal,
  };
}

async function send(target: URL, options: RequestOptions): Promise<IncomingMessage> {
  const { get } = await (target.protocol === 'https:' ? import('node:https') : import('node:http'));
  return new Promise((resolve, reject) => {
    const request = get(target, options, resolve).on('error', reject);
    request.on('timeout', () => request.destroy(new Error('timed out')));
  });
}

async function bodyOf(response: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response) {
    size += chunk.length;
    checkLimit('characters', size, 'The length of a download');
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks));
}
