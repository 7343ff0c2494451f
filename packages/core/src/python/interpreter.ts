import { basename } from 'node:path';
import type { Controller } from '../module/controller.ts';
import { toStr } from '../values/repr.ts';
import { shlexSplit } from '../values/shlex.ts';

/** In Ansible's order, and then those of hosts that are too old for it. */
const CANDIDATES = [
  ...[14, 13, 12, 11, 10, 9, 8, 7].map((minor) => `python3.${minor}`),
  ...['/usr/bin/python3', 'python3', '/usr/libexec/platform-python'],
];

/** Takes the number of candidates, the candidates, and the arguments. Looking costs no round trip of its own. */
const DISCOVER = `n=$1; shift; found=
while [ "$n" -gt 0 ]; do [ -z "$found" ] && command -v "$1" >/dev/null && found=$1; shift; n=$((n - 1)); done
[ -n "$found" ] && exec "$found" "$@"; echo 'No Python 3 was found' >&2; exit 127`;

/** The words of a file's `#!` line. */
export function shebangOf(text: string): string[] | undefined {
  const line = /^#!(.*\S)/.exec(text)?.[1];
  return line === undefined ? undefined : shlexSplit(line);
}

/** The command that runs a script on the host: `ansible_NAME_interpreter` stands in for the program that it names. */
export async function interpreterFor([program = '', ...flags]: string[], controller: Controller): Promise<string[]> {
  const name = basename(program);
  const variable = await controller.connectionVariable(`ansible_${name}_interpreter`);
  const chosen = toStr(
    variable ?? (name === 'python' ? (controller.setting('INTERPRETER_PYTHON') ?? 'auto') : program),
  );
  if (name !== 'python' || !/^auto(_legacy)?(_silent)?$/.test(chosen)) return [...shlexSplit(chosen), ...flags];
  const fallback = await controller.connectionVariable('ansible_interpreter_python_fallback');
  const candidates = Array.isArray(fallback) ? fallback.map(toStr) : CANDIDATES;
  return ['/bin/sh', '-c', DISCOVER, 'sh', String(candidates.length), ...candidates, ...flags];
}
