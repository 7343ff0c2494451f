import { readFileSync, statSync } from 'node:fs';
import { type Explanation, formatOrigin, isVaulted, type Origin } from '@understudy/core';

const MAX_TRAIL = 8;
const MAX_LINE_LENGTH = 300;

/** Where an error is, with its source line; how the run got there; and what to do about it. */
export function explain({ origin, trail, hint }: Explanation): string[] {
  const steps = trail.map(({ what, origin: at }) => `  ${what}${at ? ` at ${formatOrigin(at)}` : ''}`);
  const shown =
    steps.length > MAX_TRAIL ? [...steps.slice(0, MAX_TRAIL), `  and ${steps.length - MAX_TRAIL} more`] : steps;
  return [
    ...(origin ? [`  --> ${formatOrigin(origin)}`, ...excerpt(origin)] : []),
    ...shown,
    ...(hint ? [`  ${hint}`] : []),
  ];
}

function excerpt({ file, line, column }: Origin): string[] {
  const text = line === undefined ? undefined : sourceOf(file)?.split(/\r?\n/)[line - 1];
  if (text === undefined || text.length > MAX_LINE_LENGTH) return [];
  const margin = ' '.repeat(String(line).length);
  const caret = column === undefined ? [] : [`  ${margin} | ${text.slice(0, column - 1).replace(/[^\t]/g, ' ')}^`];
  return [`  ${line} | ${text}`, ...caret];
}

function sourceOf(file: string): string | undefined {
  try {
    const text = statSync(file).isFile() ? readFileSync(file, 'utf8') : '';
    return isVaulted(text) ? undefined : text;
  } catch {
    return undefined;
  }
}
