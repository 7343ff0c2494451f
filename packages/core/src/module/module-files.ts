import { basename, extname, join } from 'node:path';
import { isFile, isFolder, namesIn } from '../config/paths.ts';

/** Beside a Python twin, the first of these wins. */
const PREFERRED_EXTENSIONS = ['.ts', '.js', '.mjs', '.cjs', '.py', ''];
const NOT_A_MODULE = /(\.(pyc|pyo|swp|bak|rpm|md|txt|rst|ya?ml|ini|ps1)|\.(test|d)\.[jt]s|~)$/;

/** The files in a folder and the folders just below it, by the module name that each answers to. */
export function listModules(folder: string): Map<string, string> {
  const pathsIn = (each: string): string[] => namesIn(each).map((name) => join(each, name));
  const rank = (file: string): number => PREFERRED_EXTENSIONS.indexOf(extname(file)) + 1 || Infinity;
  const top = pathsIn(folder);
  const files = [...top, ...top.filter(isFolder).flatMap(pathsIn)].filter(
    (path) => !NOT_A_MODULE.test(path) && isFile(path),
  );
  const modules = new Map<string, string>();
  for (const file of files) {
    const name = basename(file, extname(file));
    const known = modules.get(name);
    if (known === undefined || rank(file) < rank(known)) modules.set(name, file);
  }
  return modules;
}
