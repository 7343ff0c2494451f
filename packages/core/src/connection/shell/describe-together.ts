import { pathWord } from './quote.ts';
import type { Request } from './request.ts';

/** Fewer paths are not worth it, and more would make the shell's variables slow. */
const FEWEST = 3;
const MOST = 100;

/**
 * The scripts for requests that leave in one write. Where several ask about paths with no change between them, one `stat`
 * process describes all those paths, and each request still gets an answer of its own.
 */
export function describeTogether(requests: readonly Request[]): string[] {
  const scripts = requests.map(({ script }) => script);
  if (requests.length < FEWEST) return scripts;
  for (const group of groupsOf(requests).filter(({ length }) => length >= FEWEST)) {
    const paths = group.map(({ path }) => pathWord(path)).join(' ');
    for (const [index, { at }] of group.entries()) {
      const describing = index === 0 ? `_u_describe_ahead ${paths}; ` : '';
      scripts[at] = `${describing}_u_known=$_u_seen_${index}; ${scripts[at]}`;
    }
  }
  return scripts;
}

interface Member {
  readonly at: number;
  readonly path: string;
}

function groupsOf(requests: readonly Request[]): Member[][] {
  let group: Member[] = [];
  const groups = [group];
  for (const [at, { read, readOnly }] of requests.entries()) {
    if (!readOnly || group.length === MOST) {
      group = [];
      groups.push(group);
    }
    if (read && !read.opens && !read.follows) group.push({ at, path: read.path });
  }
  return groups;
}
