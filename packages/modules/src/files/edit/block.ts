import { compilePattern } from '@understudy/core';
import { type Edit, searchEach } from './lines.ts';

export interface BlockRequest {
  readonly state: 'present' | 'absent';
  readonly block: string;
  readonly marker: string;
  readonly marker_begin: string;
  readonly marker_end: string;
  readonly insertafter?: string | undefined;
  readonly insertbefore?: string | undefined;
  readonly prepend_newline?: boolean | undefined;
  readonly append_newline?: boolean | undefined;
}

/** Puts the block between its markers, wherever they are, or else adds both. An empty block removes them. */
export async function putBlock(
  original: string | undefined,
  request: BlockRequest,
  signal: AbortSignal,
): Promise<Edit> {
  const { block, marker } = request;
  const present = request.state === 'present';
  const [begin = '', end = ''] = [request.marker_begin, request.marker_end].map(
    (mark) => `${marker.split('{mark}').join(mark)}\n`,
  );
  const lines: string[] = original?.match(/[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+/g) ?? [];
  const marks = [lines.lastIndexOf(begin), lines.lastIndexOf(end)];
  const marked = !marks.includes(-1);
  const from = marked ? Math.min(...marks) : await insertionPoint(lines, request, signal);
  const before = lines.slice(0, from);
  const after = lines.slice(marked ? Math.max(...marks) + 1 : from);

  const body = present && block !== '' ? begin + terminated(block) + end : '';
  const lead = present && request.prepend_newline && before.length > 0 && before.at(-1) !== '\n' ? '\n' : '';
  const trail = present && request.append_newline && after.length > 0 && after[0] !== '\n' ? '\n' : '';
  const text = terminated(before.join('')) + lead + body + trail + after.join('');
  if (text === original) return { message: '' };
  return { text, message: original === undefined ? 'File created' : body === '' ? 'Block removed' : 'Block inserted' };
}

async function insertionPoint(
  lines: readonly string[],
  { insertafter, insertbefore }: BlockRequest,
  signal: AbortSignal,
): Promise<number> {
  if (insertbefore === 'BOF') return 0;
  const source = insertafter === 'EOF' ? undefined : (insertafter ?? insertbefore);
  if (source === undefined) return lines.length;
  const anchor = await anchorLine(lines, source, insertafter !== undefined, signal);
  if (anchor < 0) return lines.length;
  return insertafter === undefined ? anchor : anchor + 1;
}

/** A pattern that turns on the multiline flag is matched against the whole text, and its first match counts. */
async function anchorLine(
  lines: readonly string[],
  source: string,
  atEnd: boolean,
  signal: AbortSignal,
): Promise<number> {
  if (!/^\(\?[a-z]*m[a-z]*\)/i.test(source)) return (await searchEach(lines, source, signal)).findLastIndex(Boolean);
  const text = lines.join('');
  const match = await compilePattern(source).interruptible(signal).search(text);
  return match ? text.slice(0, atEnd ? match.end : match.start).split('\n').length - 1 : -1;
}

function terminated(text: string): string {
  return text === '' || text.endsWith('\n') ? text : `${text}\n`;
}
