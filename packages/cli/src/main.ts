import { basename } from 'node:path';
import { type ErrorCode, suggest, UnderstudyError } from '@understudy/core';
import type { Invocation } from './command.ts';
import { COMMANDS } from './commands/index.ts';
import { Output } from './output.ts';
import { explain } from './reporters/explanation.ts';
import { Prompter } from './terminal.ts';

const EXIT_CODES: Readonly<Partial<Record<ErrorCode, number>>> = { parse: 4, usage: 5 };
const INTERRUPTED = 99;
const BUG = 250;

/** Through a link named `ansible-playbook`, `ansible` and so on, the name is the command. */
const ALIAS = /^ansible(?:-(\w+))?$/.exec(basename(process.argv[1] ?? ''));

function commandLine(): string[] {
  const words = process.argv.slice(2);
  if (ALIAS) return [ALIAS[1] ?? 'adhoc', ...words];
  return words[0] === '--version' ? ['playbook', ...words] : words;
}

async function dispatch([name = '', ...words]: readonly string[], invocation: Invocation): Promise<number> {
  const [, load] = COMMANDS.get(name) ?? [];
  if (load) return (await load()).default(words, invocation);
  const list = [...COMMANDS].map(([each, [summary]]) => `  ${each.padEnd(12)}${summary}`);
  const help = `usage: understudy COMMAND [--help] ...\n\n${list.join('\n')}`;
  if (['-h', '--help', 'help'].includes(name)) {
    invocation.output.line(help);
    return 0;
  }
  invocation.output.errorLine(
    name ? `${help}\n\nThere is no command '${name}'. ${suggest(name, COMMANDS.keys()) ?? ''}` : help,
  );
  return 2;
}

function report(error: unknown, output: Output): number {
  if (error instanceof UnderstudyError) {
    output.errorLine(`ERROR! ${error.message}`, 'red');
    for (const line of explain(error)) output.errorLine(line);
    return EXIT_CODES[error.code] ?? 1;
  }
  output.errorLine(
    `ERROR! Unexpected Exception, this is probably a bug in Understudy: ${error instanceof Error ? error.stack : error}`,
    'red',
  );
  return BUG;
}

/** Runs the command that the process was started with, and exits. */
export async function main(): Promise<void> {
  const output = new Output(process.stdout, process.stderr);
  const interruption = new AbortController();
  const { signal } = interruption;

  // The first signal stops the run cleanly. A second one finds no handler, and ends the process at once.
  for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => interruption.abort());
  // A reader that has had enough, such as `head`, is no reason to leave hosts half done.
  process.stdout.on('error', () => {});

  const invocation = { output, signal, alias: ALIAS?.[0], prompter: new Prompter(output, interruption) };
  const code = await dispatch(commandLine(), invocation).catch((error: unknown) =>
    signal.aborted ? INTERRUPTED : report(error, output),
  );
  if (signal.aborted) output.errorLine(' [ERROR]: User interrupted execution', 'red');
  output.flush();
  process.stdout.write('', () => process.exit(code));
}
