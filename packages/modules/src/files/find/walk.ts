import { dirname, type FileInfo, type Host } from '@understudy/core';
import { statThrough } from '../../shared/files/attributes.ts';
import { withoutEndSlash } from '../../shared/paths.ts';

/** What is below a folder, in the order of Python's `os.walk`: a folder's files, its folders, then what those hold. */
export async function walk(host: Host, root: string, depth: number, follow: boolean): Promise<FileInfo[]> {
  const entries = await host.list(root, { depth });
  const links = entries.filter(({ type }) => type === 'link');
  // A circle of links ends where the kernel refuses to resolve any more of them.
  const targets = await Promise.all(links.map(({ path }) => statThrough(host, path)));
  const linkedFolders = new Set(links.filter((_, at) => targets[at]?.type === 'directory'));
  const byFolder = new Map<string, FileInfo[]>();
  for (const entry of entries) {
    const siblings = byFolder.get(dirname(entry.path)) ?? [];
    siblings.push(entry);
    byFolder.set(dirname(entry.path), siblings);
  }

  const visit = async (folder: string, levels: number): Promise<FileInfo[]> => {
    const inside = byFolder.get(folder) ?? [];
    const isFolder = (entry: FileInfo): boolean => entry.type === 'directory' || linkedFolders.has(entry);
    const folders = inside.filter(isFolder);
    const deeper = folders.map(({ type, path }) => {
      if (type === 'directory') return visit(path, levels - 1);
      return follow && levels > 1 ? walk(host, path, levels - 1, follow) : [];
    });
    return [...inside.filter((entry) => !isFolder(entry)), ...folders, ...(await Promise.all(deeper)).flat()];
  };
  return visit(withoutEndSlash(root), depth);
}
