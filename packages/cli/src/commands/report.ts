import { existsSync, readFileSync } from 'node:fs';
import { messageOf, UnderstudyError } from '@understudy/core';
import { defineCommand } from '../command.ts';
import { BASE_FLAGS } from '../common-flags.ts';
import { UsageError } from '../flags.ts';
import { writeReport } from '../report/html.ts';
import { mergedStats, parseRecords, type RunRecord } from '../report/records.ts';
import { showRecap } from '../reporters/recap.ts';
import { EXIT_CODES } from '../run-options.ts';

export default defineCommand({
  usage: 'report [--report FILE.html] EVENTS...',
  description: 'Merges the files that `playbook --events` wrote, such as those of slices, into one recap and report.',
  flags: { ...BASE_FLAGS, report: { names: '--report', value: 'FILE', help: 'also write the HTML report' } },

  async run(args, _, { output }) {
    if (args.positional.length === 0) throw new UsageError('the following arguments are required: EVENTS');
    const runs = args.positional.map(read);
    const stats = mergedStats(runs);
    showRecap({ stats, customStats: new Map() }, output);
    const page = args.last('report');
    if (page !== undefined) write(page, runs);

    const unfinished = args.positional.filter((_, index) => runs[index]?.at(-1)?.type !== 'recap');
    if (unfinished.length > 0)
      throw new UnderstudyError('failed', `The recap lacks the runs that did not finish: ${unfinished.join(', ')}`);
    if (runs.flat().some((record) => record.type === 'step' && record.status === 'interrupted'))
      return EXIT_CODES.interrupted;
    const counts = [...stats.values()];
    return EXIT_CODES[
      counts.some((each) => each.unreachable) ? 'unreachable' : counts.some((each) => each.failed) ? 'failed' : 'ok'
    ];
  },
});

function read(file: string): RunRecord[] {
  if (!existsSync(file)) throw new UnderstudyError('failed', `There is no event file ${file}`);
  return parseRecords(readFileSync(file, 'utf8'), file);
}

function write(page: string, runs: readonly RunRecord[][]): void {
  try {
    writeReport(page, runs);
  } catch (error) {
    throw new UnderstudyError('failed', `Cannot write ${page}: ${messageOf(error)}`);
  }
}
