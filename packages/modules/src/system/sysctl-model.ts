import { type CommandResult, partition, type ToolCall, type ToolModel } from '@understudy/core';
import { readText, wordsOf } from '../shared/commands.ts';
import { fails, succeeds } from '../shared/tool-answers.ts';

const KIND = 'sysctl';

/** `sysctl [-e] -n NAME`, `-w NAME=VALUE` and `-p FILE`. */
export const sysctl: ToolModel = async (call) => {
  const ignoresUnknown = call.args[0] === '-e';
  const [flag, operand = ''] = call.args.slice(ignoresUnknown ? 1 : 0);
  if (flag === '-w') return apply(call, [operand], ignoresUnknown);
  if (flag === '-p') return apply(call, ((await readText(call.host, operand)) ?? '').split('\n'), ignoresUnknown);
  const value = flag === '-n' ? call.declared.find(KIND, operand)?.after?.value : undefined;
  return value === undefined ? undefined : succeeds(`${value}\n`);
};

/** Like the tool, it goes on after a name that the kernel does not know. */
async function apply(
  { ask, declared }: ToolCall,
  lines: readonly string[],
  ignoresUnknown: boolean,
): Promise<CommandResult> {
  const settings = lines
    .map((line) => partition(line.trim(), '='))
    .filter(([key, equals]) => equals && !/^[#;]/.test(key));
  const names = settings.map(([key]) => key.trim().replace(/^-/, ''));
  const live = await Promise.all(names.map((name) => ask(['sysctl', '-n', name])));
  let result = succeeds();
  for (const [index, [key, , setting]] of settings.entries()) {
    const [name = '', { rc, stdout, stderr } = result] = [names[index], live[index]];
    const [now, value] = [wordsOf(stdout).join(' '), wordsOf(setting).join(' ')];
    const planned = declared.all(KIND).find((each) => each.name === name)?.after?.value;
    if (rc !== 0 && !ignoresUnknown && !key.startsWith('-')) result = fails(rc, stderr.trimEnd());
    if (rc === 0 && value !== (planned ?? now))
      declared.declare({ kind: KIND, name, before: { value: now }, after: { value } });
  }
  return result;
}
