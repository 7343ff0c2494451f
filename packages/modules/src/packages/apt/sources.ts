import { ModuleFailure } from '@understudy/core';
import { wordsOf } from '../../shared/commands.ts';
import { linesWithEnds } from '../../shared/files/text-file.ts';

/** A line of a sources.list. `source` is undefined unless the line is one, enabled or commented out. */
function readLine(line: string): {
  readonly enabled: boolean;
  readonly source: string | undefined;
  readonly comment: string;
} {
  const [, hash, body = '', comment = ''] = /^\s*(#?)([^#]*)#?(.*)/s.exec(line) ?? [];
  const words = wordsOf(body);
  const valid = words[0] === 'deb' || words[0] === 'deb-src';
  return { enabled: hash === '', source: valid ? words.join(' ') : undefined, comment: comment.trim() };
}

/** A task's repository with its spaces evened out, which is how lines are compared. */
export function normalSource(repo: string): string {
  const { enabled, source } = readLine(repo);
  if (!enabled || source === undefined) throw new ModuleFailure(`Invalid repository string: ${repo}`);
  return source;
}

export function mentions(text: string, source: string): boolean {
  return linesWithEnds(text).some((line) => readLine(line).source === source);
}

/** The text with the source's lines enabled, or with the enabled ones removed. Other lines stay as they are. */
export function editSources(text: string, source: string, present: boolean): string {
  const edit = (line: string): string => {
    const read = readLine(line);
    if (read.source !== source || read.enabled === present) return line;
    return present ? `${source}${read.comment ? ` # ${read.comment}` : ''}\n` : '';
  };
  return linesWithEnds(text).map(edit).join('');
}

/** The name of a new file, without its ending: the repository's address, less any password. */
export function fileNameFor(source: string): string {
  const [, address = ''] = wordsOf(source.replace(/\[[^\]]+\]|\w+:\/\//g, ''));
  return wordsOf(address.replace(/^[^@]*@/, '').replace(/[^a-z0-9]/gi, ' ')).join('_');
}
