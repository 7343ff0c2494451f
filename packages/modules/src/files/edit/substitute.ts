import { compilePattern, hasCode, ModuleFailure } from '@understudy/core';
import type { Edit } from './lines.ts';

export interface Substitution {
  readonly regexp: string;
  readonly replace: string;
  readonly after?: string | undefined;
  readonly before?: string | undefined;
}

/** Replaces every match between `after` and `before`. `outside` is set when those two found no such part. */
export async function substitute(
  text: string,
  { regexp, replace, after, before }: Substitution,
  signal: AbortSignal,
): Promise<Edit & { outside?: true }> {
  let [start, end] = [0, text.length];
  if (after || before) {
    const bounds = `${after ?? ''}(?P<subsection>.*${after && before ? '?' : ''})${before ?? ''}`;
    const span = (await compilePattern(bounds, { dotAll: true }).interruptible(signal).search(text))?.span(
      'subsection',
    );
    if (span === undefined) {
      return { message: `Pattern for before/after params did not match the given file: ${bounds}`, outside: true };
    }
    [start, end] = span;
  }
  const part = text.slice(start, end);
  const [replaced, count] = await replaceAll(part, regexp, replace, signal);
  if (replaced === part) return { message: '' };
  return { text: text.slice(0, start) + replaced + text.slice(end), message: `${count} replacements made` };
}

async function replaceAll(
  text: string,
  regexp: string,
  replacement: string,
  signal: AbortSignal,
): Promise<[string, number]> {
  const pattern = compilePattern(regexp, { multiline: true }).interruptible(signal);
  try {
    return await pattern.subn(replacement, text);
  } catch (error) {
    throw hasCode(error, 'template')
      ? new ModuleFailure(`Unable to process replace due to error: ${error.message}`)
      : error;
  }
}
