import { dirname, type FileInfo, groupedBy, type Host, unlessRefused } from '@understudy/core';
import { statEach } from '../../shared/files/many-files.ts';
import { withoutEndSlash } from '../../shared/paths.ts';

/** What one folder holds: its files, then its folders. */
export interface Listing {
  readonly folder: string;
  /** 1 for the root. */
  readonly level: number;
  /** Undefined if the folder may not be read. */
  readonly entries: readonly FileInfo[] | undefined;
}

/** A folder and those below it, down to `depth` levels, in the order of Python's `os.walk`. */
export async function walk(host: Host, root: string, depth: number, follow: boolean, top = 1): Promise<Listing[]> {
  const entries = await unlessRefused(host.list(root, { depth: depth - top + 1 }));
  if (entries === undefined) return [{ folder: root, level: top, entries }];
  const links = entries.filter(({ type }) => type === 'link');
  // A circle of links ends where the kernel refuses to resolve any more of them.
  const targets = await statEach(
    host,
    links.map(({ path }) => path),
    { follow: true },
  );
  const linkedFolders = new Set(links.filter((_, at) => targets[at]?.type === 'directory'));
  const byFolder = groupedBy(entries, ({ path }) => dirname(path));

  const visit = async (folder: string, level: number): Promise<Listing[]> => {
    const inside = byFolder.get(folder) ?? [];
    const isFolder = (entry: FileInfo): boolean => entry.type === 'directory' || linkedFolders.has(entry);
    const folders = inside.filter(isFolder);
    const deeper = (level < depth ? folders : []).map(({ type, path, readable }) => {
      if (type === 'link') return follow ? walk(host, path, depth, follow, level + 1) : [];
      return readable ? visit(path, level + 1) : [{ folder: path, level: level + 1, entries: undefined }];
    });
    const own = { folder, level, entries: [...inside.filter((entry) => !isFolder(entry)), ...folders] };
    return [own, ...(await Promise.all(deeper)).flat()];
  };
  return visit(withoutEndSlash(root), top);
}
