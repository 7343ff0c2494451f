import { type Dict, type Reporter, type Settings, toStr, truthy } from '@understudy/core';
import type { Output } from '../output.ts';
import { DefaultReporter } from '../reporters/default.ts';
import { isMessage } from '../reporters/messages.ts';
import { asJson } from '../reporters/results.ts';
import { without } from './host-results.ts';

const TEXTS = ['stdout', 'stderr', 'msg', 'module_stdout', 'module_stderr'];

/** The default text, but with a result's messages and output printed as they are, below the rest. */
export function debug(settings: Settings, output: Output, isCheckRun: boolean): Reporter {
  const reporter = new DefaultReporter(settings, output, isCheckRun, withTextsBelow);
  return (event) => (isMessage(event) ? undefined : reporter.onEvent(event));
}

function withTextsBelow(result: Dict): string {
  const texts = TEXTS.filter((key) => truthy(result.get(key))).map(
    (key) => `\n\n${key.toUpperCase()}:\n\n${toStr(result.get(key) ?? '')}\n`,
  );
  return `${asJson(without(result, ...TEXTS, 'stdout_lines', 'stderr_lines'), 4)}${texts.join('').replace(/\n$/, '')}`;
}
