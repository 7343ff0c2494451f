import { UnderstudyError } from '../errors/error.ts';
import type { Origin } from '../errors/origin.ts';
import type { PluginKind } from './api.ts';
import { builtInNamed } from './registry.ts';
import { LOOKUP_FUNCTIONS, unconditionalNodes } from './syntax/analysis.ts';
import { parseExpression, parseTemplate } from './syntax/parse.ts';
import { FILE_SYNTAX, INLINE_SYNTAX } from './syntax/tokenizer.ts';
import { walk } from './syntax/tree.ts';

/** A template in a YAML string or in a file of its own, or an expression without braces. */
export type SourceForm = 'inline' | 'file' | 'expression';

export interface PluginUse {
  readonly kind: PluginKind;
  readonly name: string;
  readonly origin: Origin | undefined;
  /** No render of the source gets past it. */
  readonly isUnconditional: boolean;
}

/** Filters that take the name of another filter or test, and which argument that is. */
const NAMERS = new Map<string, readonly [PluginKind, number]>([
  ['map', ['filter', 0]],
  ['select', ['test', 0]],
  ['reject', ['test', 0]],
  ['selectattr', ['test', 1]],
  ['rejectattr', ['test', 1]],
]);

const TAGS = /\{[{%].*?[}%]\}/gs;
/** Each way to name a plugin, and last a quoted text, which is passed over since it may hold a `|`. */
const NAMES = new RegExp(
  [
    /(?:\||\bfilter\s)\s*([\w.]+)/,
    /(?<=\bmap\(\s*)['"]([\w.]+)['"]/,
    /\bis\s+(?:not\s+)?([\w.]+)/,
    /(?<=(?:select|reject)(?:attr\([^,()]*,|\()\s*)['"]([\w.]+)['"]/,
    /\b(?:lookup|query|q)\(\s*['"]([\w.]+)['"]/,
    /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

/** Whether a source may name a plugin that is not built in: a cheap check that parses nothing. */
export function mayUseOthers(source: string, form: SourceForm): boolean {
  if (source.startsWith('#jinja2:')) return true;
  const code = form === 'expression' ? source : (source.match(TAGS)?.join('') ?? '');
  for (const [, filter, mapped, test, selected, lookup] of code.matchAll(NAMES)) {
    const kind = lookup ? 'lookup' : test || selected ? 'test' : 'filter';
    const name = filter ?? mapped ?? test ?? selected ?? lookup;
    if (name !== undefined && !builtInNamed(kind, name)) return true;
  }
  return false;
}

/** The filters, tests and lookups that a source names. Nothing is run; broken syntax throws. */
export function pluginsUsed(source: string, form: SourceForm, origin: Origin | undefined): PluginUse[] {
  const { body, originAt } = parsed(source, form, origin);
  const unconditional = unconditionalNodes(body);
  const uses: PluginUse[] = [];
  walk(body, (node) => {
    if (node.kind !== 'filter' && node.kind !== 'test' && node.kind !== 'call') return;
    const isUnconditional = unconditional.has(node);
    if (node.kind !== 'call')
      uses.push({ kind: node.kind, name: node.name, origin: originAt(node.at), isUnconditional });
    const isLookup = node.kind === 'call' && node.callee.kind === 'name' && LOOKUP_FUNCTIONS.has(node.callee.name);
    const [kind, index = -1] = isLookup
      ? (['lookup', 0] as const)
      : (node.kind === 'filter' && NAMERS.get(node.name)) || [];
    const named = node.args.positional[index];
    // `map` and its kin need their plugin only if their list has items.
    if (kind && named?.kind === 'constant' && typeof named.value === 'string')
      uses.push({ kind, name: named.value, origin: originAt(named.at), isUnconditional: isUnconditional && isLookup });
  });
  return uses;
}

/** Inside a YAML string, the string's own place is the best that is known. */
function parsed(
  source: string,
  form: SourceForm,
  origin: Origin | undefined,
): { body: unknown; originAt(at: number): Origin | undefined } {
  if (form === 'file') return parseTemplate(source, FILE_SYNTAX, origin?.file ?? '');
  try {
    const body = form === 'expression' ? parseExpression(source) : parseTemplate(source, INLINE_SYNTAX, '').body;
    return { body, originAt: () => origin };
  } catch (error) {
    if (error instanceof UnderstudyError) error.origin = origin;
    throw error;
  }
}
