// Work on many files of the controller. It is done with blocking calls, in pieces between which other hosts go on.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { FileInfo, ListOptions } from '../host.ts';
import { unlessRefused } from '../host-error.ts';
import { describer, type Locate, namesIn } from './files.ts';

const PIECE = 200;

/** Like `map`, one item after another. */
export async function inPieces<T, R>(items: readonly T[], work: (item: T) => R | Promise<R>): Promise<R[]> {
  const results: R[] = [];
  for (const [at, item] of items.entries()) {
    if (at % PIECE === PIECE - 1) await nextTurn();
    results.push(await work(item));
  }
  return results;
}

export function walk(locate: Locate, top: string, options: ListOptions): Promise<FileInfo[]> {
  const describe = describer(locate, 'many');
  /** `above` holds the folders on the way here, to which a link may lead back. */
  const visit = async (folder: string, above: readonly string[]): Promise<FileInfo[]> => {
    const prefix = folder.replace(/\/*$/, '/');
    const found = await inPieces(await namesIn(locate(folder)), async (name) => {
      // A link that cannot be followed is described as itself, and what is out of reach is left out.
      const info =
        (await unlessRefused(describe(prefix + name, options))) ??
        (await unlessRefused(describe(prefix + name, { ...options, follow: false })));
      if (info?.type !== 'directory') return info ?? [];
      const id = `${info.device}:${info.inode}`;
      const isLast = above.length + 1 >= (options.depth ?? 1) || above.includes(id);
      return isLast ? info : [info, ...(await visit(info.path, [...above, id]).catch(() => []))];
    });
    return found.flat();
  };
  return visit(top, []);
}
