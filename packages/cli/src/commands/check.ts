import { relative } from 'node:path';
import { type CheckResult, checkPlaybooks, type Finding, type FindingKind, formatOrigin } from '@understudy/core';
import { defineCommand } from '../command.ts';
import { PROJECT_FLAGS, RUN_FLAGS } from '../common-flags.ts';
import { UsageError } from '../flags.ts';
import type { Colour, Output } from '../output.ts';
import { showMessage } from '../reporters/messages.ts';
import { pathsFlag, projectOptions } from '../run-options.ts';

const KINDS: Readonly<Record<FindingKind, readonly [heading: string, Colour]>> = {
  removed: ['Forms that Ansible has removed, which Understudy still runs', 'magenta'],
  unfollowed: ['What could not be followed', 'cyan'],
  python: ['What needs Python', 'yellow'],
  version: ['Version assertions', 'blue'],
  error: ['Errors', 'red'],
};

export default defineCommand({
  usage: 'check [options] PLAYBOOK...',
  description:
    'Finds what would stop playbooks from running, without touching a host. Exits with 4 if there is an error.',
  flags: {
    ...PROJECT_FLAGS,
    modulePath: RUN_FLAGS.modulePath,
    json: { names: '--json', help: 'print the findings as JSON' },
  },
  overrides: (args) => ({
    UNDERSTUDY_MODULE_PATH: pathsFlag(args.all('modulePath')),
    LOCALHOST_WARNING: false,
    INVENTORY_UNPARSED_WARNING: false,
  }),

  async run(args, settings, invocation) {
    const { output } = invocation;
    if (args.positional.length === 0) throw new UsageError('the following arguments are required: playbook');
    const result = await checkPlaybooks(
      args.positional,
      projectOptions(args, settings, invocation, (event) => showMessage(event, settings, output)),
    );
    if (args.has('json')) output.raw(`${JSON.stringify(result, undefined, 2)}\n`);
    else show(result, output);
    return result.findings.some(({ kind }) => kind === 'error') ? 4 : 0;
  },
});

function show({ findings, tasks, ansibleVersion }: CheckResult, output: Output): void {
  for (const [kind, [heading, colour]] of Object.entries(KINDS)) {
    const ofKind = findings.filter((finding) => finding.kind === kind);
    if (ofKind.length > 0) output.line(`${heading} (${ofKind.length})`, colour);
    for (const finding of ofKind) output.line(`  ${describe(finding)}`);
    if (ofKind.length > 0) output.line('');
  }
  const errors = findings.filter(({ kind }) => kind === 'error').length;
  output.line(
    `${tasks} tasks checked as ansible-core ${ansibleVersion}: ${errors} ${errors === 1 ? 'error' : 'errors'}.`,
    errors > 0 ? 'red' : 'green',
  );
}

function describe({ origin, message, hint }: Finding): string {
  const place = origin ? `${formatOrigin({ ...origin, file: relative('', origin.file) })}: ` : '';
  return `${place}${message}${hint ? `\n    ${hint}` : ''}`;
}
