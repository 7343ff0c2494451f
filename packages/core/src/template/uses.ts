import type { Origin } from '../errors/origin.ts';
import { SourceText } from '../yaml/origins.ts';
import type { PluginKind } from './api.ts';
import { LOOKUP_FUNCTIONS } from './syntax/analysis.ts';
import { parseExpression, parseTemplate } from './syntax/parse.ts';
import { FILE_SYNTAX, INLINE_SYNTAX } from './syntax/tokenizer.ts';
import { walk } from './syntax/tree.ts';

export interface PluginUse {
  readonly kind: PluginKind;
  readonly name: string;
  /** Lines and columns count within the source that was given. */
  readonly origin: Origin;
}

/** Filters that take the name of another filter or test, and which argument that is. */
const NAMERS = new Map<string, readonly [PluginKind, number]>([
  ['map', ['filter', 0]],
  ['select', ['test', 0]],
  ['reject', ['test', 0]],
  ['selectattr', ['test', 1]],
  ['rejectattr', ['test', 1]],
]);

/** The filters, tests and lookups that a source names. Nothing is run; broken syntax throws. */
export function pluginsUsed(source: string, form: 'inline' | 'file' | 'expression', file: string): PluginUse[] {
  const { body, originAt } =
    form === 'expression'
      ? { body: parseExpression(source), originAt: (at: number) => new SourceText(file, source).originAt(at) }
      : parseTemplate(source, form === 'file' ? FILE_SYNTAX : INLINE_SYNTAX, file);
  const uses: PluginUse[] = [];
  walk(body, (node) => {
    if (node.kind !== 'filter' && node.kind !== 'test' && node.kind !== 'call') return;
    if (node.kind !== 'call') uses.push({ kind: node.kind, name: node.name, origin: originAt(node.at) });
    const isLookup = node.kind === 'call' && node.callee.kind === 'name' && LOOKUP_FUNCTIONS.has(node.callee.name);
    const [kind, index = -1] = isLookup
      ? (['lookup', 0] as const)
      : (node.kind === 'filter' && NAMERS.get(node.name)) || [];
    const named = node.args.positional[index];
    if (kind && named?.kind === 'constant' && typeof named.value === 'string')
      uses.push({ kind, name: named.value, origin: originAt(named.at) });
  });
  return uses;
}
