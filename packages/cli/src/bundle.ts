// The entry point of the one bundle. The library is set up only for a program that imports it.
declare function require(path: string): unknown;

export { main } from './main.ts';

export function library(): unknown {
  return require('./index.ts');
}

export function testing(): unknown {
  return require('./testing/index.ts');
}
