import { relative } from 'node:path';
import { type Definition, explainVariable, formatOrigin, type Value } from '@understudy/core';
import { defineCommand } from '../command.ts';
import { PLAYBOOK_DIR_FLAG, PROJECT_FLAGS } from '../common-flags.ts';
import { UsageError } from '../flags.ts';
import { showMessage } from '../reporters/messages.ts';
import { asJson } from '../reporters/results.ts';
import { pathFlag, projectOptions } from '../run-options.ts';

const SHORT = 100;

export default defineCommand({
  usage: 'explain [options] HOST VARIABLE',
  description: "Shows a variable's value, the definition that won, those that it beat, and what it was built from.",
  flags: {
    ...PROJECT_FLAGS,
    ...PLAYBOOK_DIR_FLAG,
    playbook: {
      names: '-p --playbook',
      value: 'FILE',
      help: "count the variables of this playbook's plays and roles too",
    },
  },
  overrides: (args) => ({ PLAYBOOK_DIR: pathFlag(args.last('playbookDir')), HOST_PATTERN_MISMATCH: 'ignore' }),

  async run(args, settings, invocation) {
    const { output } = invocation;
    const [host, name, extra] = args.positional;
    if (host === undefined || name === undefined || extra !== undefined)
      throw new UsageError('give one host and one variable');
    const options = projectOptions(args, settings, invocation, (event) => showMessage(event, settings, output));
    const { value, problem, definitions, builtFrom } = await explainVariable(
      host,
      name,
      args.last('playbook'),
      options,
    );

    output.line(
      value === undefined ? `${name} cannot be rendered without a run: ${problem}` : `${name} = ${asJson(value, 2)}`,
      value === undefined ? 'yellow' : 'green',
    );
    const section = (heading: string, lines: readonly string[]): void => {
      if (lines.length > 0) output.line(`\n${heading}\n${lines.map((line) => `  ${line}`).join('\n')}`);
    };
    section('Defined by', definitions.slice(0, 1).map(describe));
    section(
      settings.get('DEFAULT_HASH_BEHAVIOUR') === 'merge' ? 'Which is merged over' : 'Which beats',
      definitions.slice(1).map(describe),
    );
    section(
      'Built from',
      builtFrom.map((each) => `${each.name}: ${each.definition ? describe(each.definition) : 'undefined'}`),
    );
    return 0;
  },
});

function describe({ layer, origin, value }: Definition): string {
  const level = layer.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replace(/.* magic$/, 'magic');
  const place =
    origin &&
    formatOrigin({ file: origin.file.startsWith('/') ? relative('', origin.file) : origin.file, line: origin.line });
  return `${shortened(value)}  (${place ? `${level}, ${place}` : level})`;
}

function shortened(value: Value): string {
  const text = asJson(value);
  return text.length > SHORT ? `${text.slice(0, SHORT)}...` : text;
}
