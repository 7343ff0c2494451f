/** Paths on a host, joined and split without being tidied: results show them as the task wrote them. */

export function joinPath(base: string, name: string): string {
  if (name.startsWith('/') || base === '') return name;
  return base.endsWith('/') ? base + name : `${base}/${name}`;
}

/** Empty for a path that ends in a slash. */
export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Empty for a path without a slash. */
export function parentOf(path: string): string {
  const head = path.slice(0, path.lastIndexOf('/') + 1);
  return withoutEndSlash(head);
}

export function withoutEndSlash(path: string): string {
  return path.replace(/(?<=[^/])\/+$/, '');
}

/** The part of a path below a folder that it is known to be in. */
export function below(folder: string, path: string): string {
  return path.slice(withoutEndSlash(folder).length).replace(/^\/+/, '');
}
