import { type Dict, isDict, type ResultEvent, toJson, toStr, truthy, type Value } from '@understudy/core';
import { structuredPatch } from 'diff';
import type { Colour, Output } from '../output.ts';

const LINE_COLOURS: Readonly<Record<string, Colour>> = { '+': 'green', '-': 'red', '@': 'cyan' };

/** Prints the `diff` of a changed result, if its task ran in diff mode. */
export function showDiff(event: ResultEvent, context: number, output: Output): void {
  for (const line of diffLines(event, context)) output.line(line, LINE_COLOURS[line.charAt(0)]);
}

export function diffLines({ result, diffMode }: ResultEvent, context: number): string[] {
  const given = result.get('diff');
  if (!diffMode || !truthy(result.get('changed') ?? false)) return [];
  return (Array.isArray(given) ? given : [given]).filter(isDict).flatMap((diff) => linesOf(diff, context));
}

function linesOf(diff: Dict, context: number): string[] {
  const lines: string[] = [];
  for (const [side, name] of [
    ['dst', 'destination'],
    ['src', 'source'],
  ]) {
    const limit = diff.get(`${side}_larger`);
    if (diff.has(`${side}_binary`)) lines.push(`diff skipped: ${name} file appears to be binary`);
    if (limit !== undefined) lines.push(`diff skipped: ${name} file size is greater than ${toStr(limit)}`);
  }
  if (diff.has('before') && diff.has('after')) lines.push(...unified(diff, context));
  const prepared = diff.get('prepared');
  return prepared ? [...lines, ...toStr(prepared).replace(/\n$/, '').split('\n')] : lines;
}

function unified(diff: Dict, context: number): string[] {
  const { hunks } = structuredPatch('', '', textOf(diff.get('before')), textOf(diff.get('after')), '', '', { context });
  if (hunks.length === 0) return [];
  const header = (side: string): string =>
    diff.has(`${side}_header`) ? `${side}: ${toStr(diff.get(`${side}_header`) ?? '')}` : side;
  const range = (start: number, length: number): string =>
    length === 1 ? `${start}` : `${length === 0 ? start - 1 : start},${length}`;
  const body = hunks.flatMap((hunk) => [
    `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
    ...hunk.lines,
  ]);
  return [`--- ${header('before')}`, `+++ ${header('after')}`, ...body, ''];
}

function textOf(side: Value | undefined): string {
  if (isDict(side)) return `${toJson(side, { indent: 4, sortKeys: true })}\n`;
  return toStr(side ?? '');
}
