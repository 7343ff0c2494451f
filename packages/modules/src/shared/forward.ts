import type { Dict } from '@understudy/core';

/** A task's arguments without some of them, for the module that it is handed on to. */
export function without(args: Dict, names: readonly string[]): Dict {
  return new Map([...args].filter(([name]) => typeof name !== 'string' || !names.includes(name)));
}
