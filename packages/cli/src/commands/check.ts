import { relative } from 'node:path';
import {
  type CheckResult,
  checkPlaybooks,
  type Finding,
  type FindingKind,
  formatOrigin,
  type Origin,
} from '@understudy/core';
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
  hosts: ['Plays that match no host', 'cyan'],
  version: ['Version assertions', 'blue'],
  error: ['Errors', 'red'],
};

/** Of a cause's further places. `--json` has them all. */
const PLACES_SHOWN = 3;

export default defineCommand({
  usage: 'check [options] PLAYBOOK|ROLE_FOLDER...',
  description:
    'Finds what would stop playbooks from running, without touching a host. Exits with 4 if there is an error.',
  flags: {
    ...PROJECT_FLAGS,
    modulePath: RUN_FLAGS.modulePath,
    tags: { names: '-t --tags', value: 'TAGS', help: 'check only the tasks with these tags' },
    skipTags: { names: '--skip-tags', value: 'TAGS', help: 'leave out the tasks with these tags' },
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
    const result = await checkPlaybooks(args.positional, {
      ...projectOptions(args, settings, invocation, (event) => showMessage(event, settings, output)),
      tags: args.all('tags'),
      skipTags: args.all('skipTags'),
    });
    if (args.has('json')) output.raw(`${JSON.stringify(result, undefined, 2)}\n`);
    else show(result, output);
    return result.findings.some(({ kind }) => kind === 'error') ? 4 : 0;
  },
});

function show({ findings, tasks, ansibleVersion }: CheckResult, output: Output): void {
  for (const [kind, [heading, colour]] of Object.entries(KINDS)) {
    const causes = byCause(findings.filter((finding) => finding.kind === kind));
    if (causes.length === 0) continue;
    output.line(`${heading} (${causes.length})`, colour);
    for (const cause of causes) output.line(describe(cause));
    output.line('');
  }
  const errors = byCause(findings.filter(({ kind }) => kind === 'error')).length;
  output.line(
    `${tasks} tasks checked as ansible-core ${ansibleVersion}: ${errors} ${errors === 1 ? 'error' : 'errors'}.`,
    errors > 0 ? 'red' : 'green',
  );
}

/** The first finding with some message, and the other places that have it. */
interface Cause extends Finding {
  readonly elsewhere: Origin[];
}

function byCause(findings: readonly Finding[]): Cause[] {
  const causes = new Map<string, Cause>();
  for (const finding of findings) {
    const known = causes.get(finding.message);
    if (!known) causes.set(finding.message, { ...finding, elsewhere: [] });
    else if (finding.origin) known.elsewhere.push(finding.origin);
  }
  return [...causes.values()];
}

function describe({ origin, message, hint, elsewhere }: Cause): string {
  const more = elsewhere.length - PLACES_SHOWN;
  const places = elsewhere.slice(0, PLACES_SHOWN).map(placeOf).join(', ');
  const lines = [
    origin ? `${placeOf(origin)}: ${message}` : message,
    hint,
    places && `Also at ${places}${more > 0 ? `, and ${more} more` : ''}`,
  ];
  return `  ${lines.filter(Boolean).join('\n    ')}`;
}

function placeOf(origin: Origin): string {
  return formatOrigin({ ...origin, file: relative('', origin.file) });
}
