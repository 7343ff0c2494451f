import type { HostStats, Recap } from '@understudy/core';
import type { Colour, Output } from '../output.ts';
import { asJson } from './results.ts';

const COLUMNS: readonly [keyof HostStats, Colour][] = [
  ['ok', 'green'],
  ['changed', 'yellow'],
  ['unreachable', 'redBright'],
  ['failed', 'red'],
  ['skipped', 'cyan'],
  ['rescued', 'green'],
  ['ignored', 'magentaBright'],
];

export function showRecap({ stats }: Recap, output: Output): void {
  output.banner('PLAY RECAP');
  for (const [host, counts] of [...stats].sort(byName)) {
    const colour = counts.failed + counts.unreachable > 0 ? 'red' : counts.changed > 0 ? 'yellow' : 'green';
    const cells = COLUMNS.map(
      ([name, tint]) => [` ${name}=${String(counts[name]).padEnd(4)}`, counts[name] > 0 ? tint : undefined] as const,
    );
    output.parts([host.padEnd(26), colour], [' :'], ...cells);
  }
  output.line('');
}

export function showCustomStats({ customStats }: Recap, output: Output): void {
  if (customStats.size === 0) return;
  output.banner('CUSTOM STATS:');
  for (const [owner, data] of [...customStats].sort(byName)) {
    if (owner !== '_run') output.line(`\t${owner}: ${asJson(data, 1).replaceAll('\n', '')}`);
  }
  const ofRun = customStats.get('_run');
  if (ofRun) output.line(`\n\tRUN: ${asJson(ofRun, 1).replaceAll('\n', '')}`);
  output.line('');
}

function byName([a]: readonly [string, unknown], [b]: readonly [string, unknown]): number {
  return a < b ? -1 : 1;
}
