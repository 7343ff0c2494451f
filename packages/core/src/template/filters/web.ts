import { Bytes } from '../../values/bytes.ts';
import { asDict, isIterable, iterate } from '../../values/collections.ts';
import { expectHashable } from '../../values/compare.ts';
import { encodeAs } from '../../values/encodings.ts';
import { fault } from '../../values/fault.ts';
import { asMarkup, escapeHtml, Markup } from '../../values/markup.ts';
import { toStr, typeName } from '../../values/repr.ts';
import { expectText } from '../../values/signature.ts';
import { split } from '../../values/strings.ts';
import { truthy } from '../../values/truth.ts';
import { type Dict, unmarked, type Value } from '../../values/value.ts';
import { aliased, contextual, type PluginTable, pure } from '../context.ts';
import { isUndefined } from '../undefined.ts';
import { expectDict } from './dicts.ts';
import { ofText } from './text.ts';
import { urlize } from './urlize.ts';

const URL_PARTS = /^(?:([a-z][a-z\d+.-]*):)?(?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/is;
const AUTHORITY = /^(?:([^:]*?)(?::(.*))?@(?!.*@))?(?:\[([^\]]*)\]|([^:]*))(?::(.*))?/s;

const stripTags = contextual('value', (context, value) => {
  const { decodeHTML } = context.library('entities', () => import('entities/decode'));
  return decodeHTML(
    split(
      toStr(value)
        .replace(/<!--.*?-->/gs, '')
        .replace(/<[^>]*>/g, ''),
    ).join(' '),
  );
});

function xmlAttributes(value: Value, autoSpace: Value = true): string {
  const pairs = [...expectDict(value, `'${typeName(value)}' object has no attribute 'items'`)].filter(
    ([, member]) => member !== null && !isUndefined(member),
  );
  const broken = pairs.find(([key]) => /[\s/>=]/.test(expectText(key)));
  if (broken) throw fault(`Invalid character in attribute name: '${toStr(broken[0])}'`);
  const text = pairs.map(([key, member]) => `${escapeHtml(toStr(key))}="${escapeHtml(toStr(member))}"`).join(' ');
  return text && truthy(autoSpace) ? ` ${text}` : text;
}

function percentEncode(value: Value, unsafe: RegExp): string {
  const hex = (byte: string): string => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
  return (value instanceof Bytes ? value.buffer : encodeAs(toStr(value), 'utf-8'))
    .toString('latin1')
    .replace(unsafe, hex);
}

function urlEncode(value: Value): string {
  if (typeof value === 'string' || !isIterable(value)) return percentEncode(value, /[^\w.~/-]/g);
  const encode = (part: Value): string => percentEncode(part, /[^\w.~ -]/g).replaceAll(' ', '+');
  const pairs = asDict(value) ?? iterate(value).map(iterate);
  return Array.from<readonly Value[], string>(pairs, (pair) => {
    if (pair.length !== 2) throw fault(`urlencode expected pairs, but got ${pair.length} values`);
    return pair.map(encode).join('=');
  }).join('&');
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

function urlSplit(url: Value, part: Value = ''): Value {
  // Python takes None, and any other false value, for empty bytes.
  const isBytes = unmarked(url) !== '' && !truthy(expectHashable(unmarked(url))) && truthy(part);
  const plain = splitUrl(isBytes ? '' : expectText(url));
  const parts = url instanceof Markup ? new Map([...plain].map(asPartOfMarkup)) : plain;
  if (!truthy(part)) return parts;
  const found = parts.get(part);
  if (found === undefined) throw fault(`urlsplit: unknown URL component: ${toStr(part)}`);
  return isBytes && found === '' ? new Bytes(Buffer.alloc(0)) : found;
}

/** What Python cuts out of Markup is Markup too. A part that the address lacks is not cut out, but the path always is. */
function asPartOfMarkup([name, part]: [Value, Value]): [Value, Value] {
  return [name, part !== '' || name === 'path' ? asMarkup(part) : part];
}

export const WEB_FILTERS: PluginTable = {
  ...aliased(
    'escape e',
    pure('s', (value) => (value instanceof Markup ? value : new Markup(escapeHtml(toStr(value))))),
  ),
  forceescape: ofText((text) => new Markup(escapeHtml(text))),
  safe: ofText((text) => new Markup(text)),
  striptags: stripTags,
  urldecode: pure('string', (text) => urlDecode(expectText(text))),
  urlencode: pure('value', urlEncode),
  urlize,
  urlsplit: pure('value query?', urlSplit),
  xmlattr: pure('d autospace?', xmlAttributes),
};
