import { UnderstudyError } from '../../errors/error.ts';
import { asDict, isIterable, iterate } from '../../values/collections.ts';
import { fault } from '../../values/fault.ts';
import { toStr } from '../../values/repr.ts';
import { expectText } from '../../values/signature.ts';
import { split } from '../../values/strings.ts';
import { encodeText } from '../../values/text.ts';
import { truthy } from '../../values/truth.ts';
import type { Dict, Value } from '../../values/value.ts';
import { aliased, type PluginTable, pure } from '../context.ts';
import { isUndefined } from '../undefined.ts';
import { ofText } from './text.ts';

const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&#34;',
  "'": '&#39;',
};
const NAMED = new Map(
  Object.entries({
    amp: '&',
    lt: '<',
    gt: '>',
    quot: '"',
    apos: "'",
    nbsp: '\xa0',
    copy: '©',
    reg: '®',
    laquo: '«',
    raquo: '»',
  }),
);
const URL_PARTS = /^(?:([a-z][a-z\d+.-]*):)?(?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/is;
const AUTHORITY = /^(?:([^:]*?)(?::(.*))?@(?!.*@))?(?:\[([^\]]*)\]|([^:]*))(?::(.*))?/s;

const escapeHtml = (text: string): string => text.replace(/[&<>"']/g, (each) => ENTITIES[each] ?? each);

function stripTags(html: string): string {
  const text = split(html.replace(/<!--.*?-->/gs, '').replace(/<[^>]*>/g, '')).join(' ');
  return text.replace(/&(?:#(\d{1,6}|x[\da-f]{1,5})|(\w+));/gi, (whole, code?: string, name = '') =>
    code ? String.fromCodePoint(Number(`0${code}`)) : (NAMED.get(name) ?? whole),
  );
}

function xmlAttributes(value: Value, autoSpace: Value = true): string {
  const pairs = [...(asDict(value) ?? [])].filter(([, member]) => member !== null && !isUndefined(member));
  const text = pairs.map(([key, member]) => `${escapeHtml(toStr(key))}="${escapeHtml(toStr(member))}"`).join(' ');
  return text && truthy(autoSpace) ? ` ${text}` : text;
}

function percentEncode(value: Value, unsafe: RegExp): string {
  const hex = (byte: string): string => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
  return encodeText(toStr(value)).toString('latin1').replace(unsafe, hex);
}

function urlEncode(value: Value): string {
  if (typeof value === 'string' || !isIterable(value)) return percentEncode(value, /[^\w.~/-]/g);
  const pairs = asDict(value) ?? iterate(value).map(iterate);
  return Array.from<readonly Value[], string>(pairs, (pair) =>
    pair.map((part) => percentEncode(part, /[^\w.~ -]/g).replaceAll(' ', '+')).join('='),
  ).join('&');
}

function urlDecode(text: string): string {
  return text
    .replaceAll('+', ' ')
    .replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
}

/** The parts that Python's `urlsplit` finds. */
export function splitUrl(url: string): Dict {
  const [, scheme = '', netloc = '', path = '', query = '', fragment = ''] =
    URL_PARTS.exec(url.trimStart().replace(/[\t\r\n]/g, '')) ?? [];
  const [, username = null, password = null, bracketed, plain, port] = AUTHORITY.exec(netloc) ?? [];
  if (port && !(/^\d+$/.test(port) && Number(port) <= 65_535))
    throw fault(`Port could not be cast to integer value as '${port}'`);
  const hostname = (bracketed ?? plain)?.toLowerCase() || null;
  return new Map(
    Object.entries({
      fragment,
      hostname,
      netloc,
      password,
      path,
      port: port ? Number(port) : null,
      query,
      scheme: scheme.toLowerCase(),
      username,
    }),
  );
}

export const WEB_FILTERS: PluginTable = {
  ...aliased('escape e forceescape', ofText(escapeHtml)),
  safe: ofText((text) => text),
  striptags: ofText(stripTags),
  urldecode: pure('string', (text) => urlDecode(expectText(text))),
  urlencode: pure('value', urlEncode),
  urlize: () => {
    throw new UnderstudyError('unsupported', "The filter 'urlize' is not supported");
  },
  urlsplit: pure('value query?', (url, part = '') => {
    const parts = splitUrl(expectText(url));
    if (truthy(part) && !parts.has(part)) throw fault(`urlsplit: unknown URL component: ${toStr(part)}`);
    return truthy(part) ? (parts.get(part) ?? null) : parts;
  }),
  xmlattr: pure('d autospace?', xmlAttributes),
};
