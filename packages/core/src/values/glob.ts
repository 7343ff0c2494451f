import { lstatSync, readdirSync } from 'node:fs';
import { hasWildcard, wildcardRegExp } from './fnmatch.ts';
import { decodeText, encodeText } from './text.ts';

/** Python's `glob.glob` on the controller, sorted. A wildcard does not match a leading dot. */
export function glob(pattern: string, cwd: string): string[] {
  const locate = (path: string): Buffer => encodeText(path.startsWith('/') ? path : `${cwd}/${path}`);
  let paths = [''];
  for (const [index, part] of pattern.split('/').entries()) {
    paths = paths.flatMap((path) => {
      const folder = index === 0 ? '' : `${path}/`;
      return (hasWildcard(part) ? namesMatching(part, locate(folder)) : [part]).map((name) => folder + name);
    });
  }
  return paths.filter((path) => path !== '' && exists(locate(path)));
}

function namesMatching(pattern: string, folder: Buffer): string[] {
  const wildcard = wildcardRegExp(pattern);
  try {
    return readdirSync(folder, 'buffer')
      .map((name) => decodeText(name))
      .filter((name) => wildcard.test(name) && (pattern.startsWith('.') || !name.startsWith('.')))
      .sort();
  } catch {
    return [];
  }
}

function exists(path: Buffer): boolean {
  try {
    lstatSync(path);
    return true;
  } catch {
    return false;
  }
}
