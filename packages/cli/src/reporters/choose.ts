import type { RunEvent, Settings } from '@understudy/core';
import type { Output } from '../output.ts';
import { DefaultReporter } from './default.ts';
import { showMessage } from './messages.ts';
import { minimalReporter } from './minimal.ts';
import { isUnderRunner, runnerReporter } from './runner.ts';

/** The reporter for `stdout_callback`. A callback only reports, so one that Understudy lacks is a warning. */
export function chooseReporter(settings: Settings, output: Output, isCheckRun: boolean): (event: RunEvent) => void {
  if (!isUnderRunner(settings))
    return textReporter(settings.get('DEFAULT_STDOUT_CALLBACK'), settings, output, isCheckRun);
  const { ORIGINAL_STDOUT_CALLBACK, AD_HOC_COMMAND_ID } = settings.environment;
  const callback = ORIGINAL_STDOUT_CALLBACK || (AD_HOC_COMMAND_ID ? 'minimal' : 'default');
  return runnerReporter(textReporter(callback, settings, output, isCheckRun), settings, output);
}

function textReporter(
  callback: string,
  settings: Settings,
  output: Output,
  isCheckRun: boolean,
): (event: RunEvent) => void {
  const name = callback.replace(/^(ansible\.builtin|community\.general)\./, '');
  const text = `Understudy does not run the callback plugin ${name}, and prints the default text`;
  if (!['default', 'yaml', 'minimal', 'oneline'].includes(name))
    showMessage({ type: 'warning', text }, settings, output);
  if (name === 'minimal' || name === 'oneline') return minimalReporter(settings, output, name === 'oneline');
  return new DefaultReporter(settings, output, isCheckRun).onEvent;
}
