import type { CommandResult } from '../connection/host.ts';
import { toDict } from '../values/data.ts';
import { fromJson } from '../values/json.ts';
import { toStr } from '../values/repr.ts';
import { type Dict, isDict } from '../values/value.ts';

/** Keys that steer the engine, which a host must not be able to set. */
const INTERNAL = /^(_ansible_|add_host$|add_group$)/;
const NOT_FOUND = 127;

/** The result in what a module printed. As in Ansible, lines before and after the JSON are passed over. */
export function readResult(file: string, output: CommandResult, warn: (text: string) => void): Dict {
  const lines = output.stdout.split('\n');
  const first = lines.findIndex((line) => line.trimStart().startsWith('{'));
  const last = lines.findLastIndex((line) => line.trimEnd().endsWith('}'));
  const result = first < 0 ? undefined : parse(lines.slice(first, last + 1).join('\n'));
  if (!result) return failure(file, output);
  const junk = lines.slice(last + 1).join('\n');
  if (junk.trim()) warn(`Module invocation had junk after the JSON data: ${junk.trim()}`);
  return new Map([...result].filter(([key]) => !INTERNAL.test(toStr(key))));
}

function parse(text: string): Dict | undefined {
  try {
    const value = fromJson(text);
    return isDict(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The first line of the message is Ansible's, which playbooks test for. The second names the file and the cause. */
function failure(file: string, { rc, stdout, stderr }: CommandResult): Dict {
  const lastWords = (stderr.trim() || stdout.trim()).split('\n').at(-1) ?? '';
  const cause = lastWords.startsWith('Cause: ')
    ? `crashed: ${lastWords.slice('Cause: '.length)}`
    : `printed no JSON result, and ended with code ${rc}${lastWords && `: ${lastWords}`}`;
  const msg =
    rc === NOT_FOUND
      ? `The module failed to execute correctly, you probably need to set the interpreter.\n${file} could not start: ${lastWords}`
      : `MODULE FAILURE\nThe module ${file} ${cause}`;
  return toDict({ failed: true, msg, rc, module_stdout: stdout, module_stderr: stderr });
}
