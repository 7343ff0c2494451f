import { repeatText } from '../arithmetic.ts';
import { braceFormat } from '../brace-format.ts';
import { Bytes } from '../bytes.ts';
import { iterate } from '../collections.ts';
import { encodeAs } from '../encodings.ts';
import { fault } from '../fault.ts';
import { padText } from '../format-spec.ts';
import { typeName } from '../repr.ts';
import { type Callable, expectInt, expectText, optional, signed } from '../signature.ts';
import {
  capitalize,
  lstrip,
  partition,
  replaceText,
  rsplit,
  rstrip,
  sliceText,
  split,
  splitLines,
  strip,
  textLength,
} from '../strings.ts';
import { truthy } from '../truth.ts';
import { Tuple, unmarked, type Value } from '../value.ts';

type Method = Callable<string>;

const plain = (body: (text: string) => Value): Method => signed('', body);
const matches = (pattern: RegExp): Method => plain((text) => pattern.test(text));
const stripping = (cut: typeof strip): Method =>
  signed('chars?', (text, chars) => cut(text, optional(chars, expectText)));

/** The part between two indexes; undefined when it would start after its end, where not even `''` is found. */
function window(text: string, start?: Value, end?: Value): string | undefined {
  const [from = 0, to] = [optional(start, expectInt), optional(end, expectInt)];
  const offset = from < 0 ? Math.max(0, from + textLength(text)) : from;
  return offset > textLength(sliceText(text, 0, to)) ? undefined : sliceText(text, from, to);
}

function fillOf(value: Value): string {
  if (textLength(expectText(value)) !== 1) throw fault('The fill character must be exactly one character long');
  return expectText(value);
}

function separatorOf(value: Value): string {
  if (unmarked(value) === '') throw fault('empty separator');
  return expectText(value);
}

const splitting = (cut: typeof split): Method =>
  signed('sep? maxsplit?', (text, sep, limit = -1) => cut(text, optional(sep, separatorOf), expectInt(limit)));

function finding(direction: 'indexOf' | 'lastIndexOf', mustFind: boolean): Method {
  return signed('sub start? end?', (text, sub, start = 0, end?) => {
    const [part, wanted] = [window(text, start, end), expectText(sub)];
    const at = part?.[direction](wanted) ?? -1;
    if (at < 0 && mustFind) throw fault('substring not found');
    return at < 0 ? -1 : textLength(window(text, 0, start ?? 0) ?? '') + textLength(part?.slice(0, at) ?? '');
  });
}

function affix(test: 'startsWith' | 'endsWith'): Method {
  return signed('prefix start? end?', (text, wanted, start, end) => {
    const part = window(text, start, end);
    return (wanted instanceof Tuple ? wanted.items : [wanted]).some((each) => {
      const edge = expectText(each);
      return part?.[test](edge);
    });
  });
}

const justifying = (align: string): Method =>
  signed('width fillchar?', (text, width, fill = ' ') =>
    padText(text, { align, width: expectInt(width), fill: fillOf(fill) }),
  );

/** An odd space goes to the left when the width is odd. */
export function center(text: string, width: number, fill = ' '): string {
  const room = Math.max(0, width - textLength(text));
  const left = Math.floor(room / 2) + (room & width & 1);
  return repeatText(fill, left) + text + repeatText(fill, room - left);
}

function title(text: string): string {
  return text.replace(/\p{Cased}+/gu, capitalize);
}

function expandTabs(text: string, size: number): string {
  return text.replace(
    /([^\t\n\r]*)\t/g,
    (_, run: string) => run + repeatText(' ', size > 0 ? size - (textLength(run) % size) : 0),
  );
}

function joined(given: Value, index: number): string {
  const item = unmarked(given);
  if (typeof item !== 'string')
    throw fault(`sequence item ${index}: expected str instance, ${typeName(item)} found`, item);
  return item;
}

export const TEXT_METHODS = {
  capitalize: plain(capitalize),
  casefold: plain((text) => text.toUpperCase().toLowerCase()),
  center: signed('width fillchar?', (text, width, fill = ' ') => center(text, expectInt(width), fillOf(fill))),
  count: signed('sub start? end?', (text, sub, start, end) => {
    const [part, wanted] = [window(text, start, end), expectText(sub)];
    if (part === undefined) return 0;
    return wanted === '' ? textLength(part) + 1 : part.split(wanted).length - 1;
  }),
  encode: signed(
    'encoding? errors?',
    (text, encoding = 'utf-8', errors = 'strict') =>
      new Bytes(encodeAs(text, expectText(encoding), expectText(errors))),
  ),
  endswith: affix('endsWith'),
  expandtabs: signed('tabsize?', (text, size = 8) => expandTabs(text, expectInt(size))),
  find: finding('indexOf', false),
  format: (text, args, keywords) => braceFormat(text, args, new Map(keywords)),
  format_map: signed('mapping', (text, mapping) => braceFormat(text, [], mapping)),
  index: finding('indexOf', true),
  isalnum: matches(/^[\p{L}\p{N}]+$/u),
  isalpha: matches(/^\p{L}+$/u),
  isascii: matches(/^[\0-\x7f]*$/),
  isdecimal: matches(/^\p{Nd}+$/u),
  isdigit: matches(/^[\p{Nd}\u00b2\u00b3\u00b9\u2070\u2074-\u2079\u2080-\u2089]+$/u),
  isidentifier: matches(/^[\p{XID_Start}_]\p{XID_Continue}*$/u),
  islower: plain((text) => text === text.toLowerCase() && text !== text.toUpperCase()),
  isnumeric: matches(/^\p{N}+$/u),
  isprintable: matches(/^(?: |[^\p{C}\p{Z}])*$/u),
  isspace: plain((text) => text !== '' && strip(text) === ''),
  istitle: plain((text) => text === title(text) && text !== text.toLowerCase()),
  isupper: plain((text) => text === text.toUpperCase() && text !== text.toLowerCase()),
  join: signed('iterable', (text, items) => iterate(items).map(joined).join(text)),
  ljust: justifying('<'),
  lower: plain((text) => text.toLowerCase()),
  lstrip: stripping(lstrip),
  partition: signed('sep', (text, sep) => {
    const [head, found, tail] = partition(text, separatorOf(sep));
    return new Tuple([head, found && sep, tail]);
  }),
  removeprefix: signed('prefix', (text, prefix) =>
    text.startsWith(expectText(prefix)) ? text.slice(expectText(prefix).length) : text,
  ),
  removesuffix: signed('suffix', (text, suffix) =>
    text.endsWith(expectText(suffix)) ? text.slice(0, text.length - expectText(suffix).length) : text,
  ),
  replace: signed('old new count?', (text, old, by, count = -1) =>
    replaceText(text, expectText(old), expectText(by), expectInt(count)),
  ),
  rfind: finding('lastIndexOf', false),
  rindex: finding('lastIndexOf', true),
  rjust: justifying('>'),
  rpartition: signed('sep', (text, sep) => {
    const [head = '', tail] = rsplit(text, separatorOf(sep), 1);
    return new Tuple(tail === undefined ? ['', '', text] : [head, sep, tail]);
  }),
  rsplit: splitting(rsplit),
  rstrip: stripping(rstrip),
  split: splitting(split),
  splitlines: signed('keepends?', (text, keepEnds) => splitLines(text, truthy(keepEnds))),
  startswith: affix('startsWith'),
  strip: stripping(strip),
  swapcase: plain((text) =>
    text.replace(/./gsu, (each) => (each === each.toLowerCase() ? each.toUpperCase() : each.toLowerCase())),
  ),
  title: plain(title),
  upper: plain((text) => text.toUpperCase()),
  zfill: signed('width', (text, width) =>
    text.replace(/^[-+]?/, (sign) => sign + repeatText('0', expectInt(width) - textLength(text))),
  ),
} satisfies Record<string, Method>;
