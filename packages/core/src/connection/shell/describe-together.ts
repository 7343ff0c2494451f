import { pathWords } from './quote.ts';
import type { PathRead, Request } from './request.ts';

/** Fewer paths are not worth it, and more would make the shell's variables slow. */
const FEWEST = 3;
const MOST = 100;

interface Member {
  /** Its place among the requests. */
  readonly at: number;
  readonly read: PathRead;
}

/**
 * Requests that leave in one write, as they are sent. Where several ask about paths with no change between them, one process
 * describes all those paths and one digests them, and each request still gets an answer of its own.
 */
export function describeTogether(requests: readonly Request[]): readonly Request[] {
  if (requests.length < FEWEST) return requests;
  const scripts = requests.map(({ script }) => script);
  const share = (members: readonly Member[], command: string, known: string): void => {
    if (members.length < FEWEST) return;
    const ahead = `${command} ${pathWords(members.map(({ read }) => read.path))}; `;
    for (const [index, { at }] of members.entries())
      scripts[at] = `${index === 0 ? ahead : ''}${known}_${index}; ${scripts[at]}`;
  };
  for (const group of groupsOf(requests)) {
    const { follows, checksum } = group.at(-1)?.read ?? {};
    const alike = group.filter(({ read }) => !read.follows === !follows);
    share(alike, `_u_describe_ahead '${follows ? '-L' : ''}'`, '_u_known=$_u_seen');
    const digested = alike.filter(({ read }) => checksum && read.checksum === checksum);
    share(digested, `_u_digest_ahead ${checksum}`, '_u_known_sum=$_u_sum');
  }
  return requests.map((request, at) => ({ ...request, script: scripts[at] ?? request.script }));
}

function groupsOf(requests: readonly Request[]): Member[][] {
  let group: Member[] = [];
  const groups = [group];
  for (const [at, { read, readOnly }] of requests.entries()) {
    if (!readOnly || group.length === MOST) {
      group = [];
      groups.push(group);
    }
    if (read && !read.opens) group.push({ at, read });
  }
  return groups;
}
