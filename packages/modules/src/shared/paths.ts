/** The root keeps its slash. */
export function withoutEndSlash(path: string): string {
  return path.replace(/(?<=[^/])\/+$/, '');
}

/** The part of a path below a folder that it is known to be in. */
export function below(folder: string, path: string): string {
  return path.slice(withoutEndSlash(folder).length).replace(/^\/+/, '');
}

/** A pattern for `host.glob` that matches just this path. */
export function escapeGlob(path: string): string {
  return path.replace(/[*?[]/g, '[$&]');
}
