import { compilePattern, type Match } from '@understudy/core';
import { linesWithEnds } from '../../shared/files/text-file.ts';

export interface LineSearch {
  readonly regexp?: string | undefined;
  readonly search_string?: string | undefined;
  readonly line?: string | undefined;
}

export interface LineRequest extends LineSearch {
  readonly line: string;
  readonly insertafter?: string | undefined;
  readonly insertbefore?: string | undefined;
  readonly backrefs?: boolean | undefined;
  readonly firstmatch?: boolean | undefined;
}

/** The new text, which is left out when nothing changes, and what to tell the user. */
export interface Edit {
  readonly text?: string | undefined;
  readonly message: string;
}

const UNCHANGED: Edit = { message: '' };

/** Replaces the line that the search finds, or else adds the line unless it is there. */
export async function putLine(text: string, request: LineRequest, signal: AbortSignal): Promise<Edit> {
  const lines = linesWithEnds(text);
  const found = await search(lines, request, signal);
  const place = found ?? (await findPosition(lines, request, signal));
  if (place.at === undefined) return request.backrefs ? UNCHANGED : addLine(lines, place.anchor, request);
  const line = request.backrefs && found?.match ? found.match.expand(request.line) : request.line;
  const whole = line.endsWith('\n') ? line : `${line}\n`;
  return lines[place.at] === whole
    ? UNCHANGED
    : { text: lines.with(place.at, whole).join(''), message: 'line replaced' };
}

/** Removes every line that the search finds. */
export async function removeLines(
  text: string,
  { regexp, search_string, line }: LineSearch,
  signal: AbortSignal,
): Promise<Edit & { found: number }> {
  const lines = linesWithEnds(text);
  const matches = regexp === undefined ? undefined : await searchEach(lines, regexp, signal);
  const isFound = (each: string, at: number): boolean => {
    if (matches) return matches[at] !== undefined;
    return search_string === undefined ? bare(each) === line : each.includes(search_string);
  };
  const kept = lines.filter((each, at) => !isFound(each, at));
  const found = lines.length - kept.length;
  return found === 0 ? { ...UNCHANGED, found } : { text: kept.join(''), message: `${found} line(s) removed`, found };
}

/** A user's pattern may backtrack for long, so the search gives way to other hosts and to the signal. */
export async function searchEach(
  lines: readonly string[],
  source: string,
  signal: AbortSignal,
): Promise<(Match | undefined)[]> {
  const pattern = compilePattern(source).interruptible(signal);
  const matches: (Match | undefined)[] = [];
  for (const line of lines) matches.push(await pattern.search(line));
  return matches;
}

interface LinePosition {
  /** The line to replace. */
  readonly at?: number | undefined;
  /** The line that `insertafter` or `insertbefore` matched. */
  readonly anchor?: number | undefined;
  readonly match?: Match | undefined;
}

async function search(
  lines: readonly string[],
  { regexp, search_string, firstmatch }: LineRequest,
  signal: AbortSignal,
): Promise<LinePosition | undefined> {
  const matches = regexp === undefined ? [] : await searchEach(lines, regexp, signal);
  const isFound = (line: string, at: number): boolean =>
    matches[at] !== undefined || (search_string !== undefined && line.includes(search_string));
  const at = firstmatch ? lines.findIndex(isFound) : lines.findLastIndex(isFound);
  return at < 0 ? undefined : { at, match: matches[at] };
}

/** With `firstmatch`, Ansible stops reading at the anchor, and so misses the line if it comes later. */
async function findPosition(
  lines: readonly string[],
  { line, insertafter, insertbefore, firstmatch }: LineRequest,
  signal: AbortSignal,
): Promise<LinePosition> {
  const source = insertafter === 'BOF' || insertafter === 'EOF' ? undefined : insertafter;
  const anchorSource = source ?? (insertbefore === 'BOF' ? undefined : insertbefore);
  const matches = anchorSource ? await searchEach(lines, anchorSource, signal) : [];
  const isAnchor = (each: string, at: number): boolean => bare(each) !== line && matches[at] !== undefined;
  const anchor = firstmatch ? lines.findIndex(isAnchor) : lines.findLastIndex(isAnchor);
  const read = firstmatch && anchor >= 0 ? lines.slice(0, anchor) : lines;
  const at = read.findLastIndex((each) => bare(each) === line);
  return { at: at < 0 ? undefined : at, anchor: anchor < 0 ? undefined : anchor };
}

function addLine(lines: readonly string[], anchor: number | undefined, request: LineRequest): Edit {
  const { line, insertafter, insertbefore } = request;
  const added = (at: number, lead = ''): Edit => ({
    text: lines.toSpliced(at, 0, `${lead}${line}\n`).join(''),
    message: 'line added',
  });
  if (insertbefore === 'BOF' || insertafter === 'BOF') return added(0);
  if (anchor === undefined) return added(lines.length, /[^\r\n]$/.test(lines.at(-1) ?? '') ? '\n' : '');
  if (!insertafter) return added(anchor);
  const next = lines[anchor + 1];
  return next !== undefined && bare(next) === line ? UNCHANGED : added(anchor + 1);
}

function bare(line: string): string {
  return line.replace(/[\r\n]+$/, '');
}
