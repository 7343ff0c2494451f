import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Reporter } from '@understudy/core';
import { asJson } from '../reporters/results.ts';
import { hostResultsIn, recordedPart } from './host-results.ts';

/** Keeps each host's last result in a file of its name. */
export function tree(folder: string): Reporter {
  return (event) => {
    for (const { host, result } of hostResultsIn(event).filter(({ status }) => status !== 'skipped')) {
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, host.replaceAll('/', '%2F')), asJson(recordedPart(result)));
    }
  };
}
