import type { RunEvent, Settings } from '@understudy/core';
import type { Output } from '../output.ts';
import { DefaultReporter } from './default.ts';
import { showMessage } from './messages.ts';
import { minimalReporter } from './minimal.ts';
import { isUnderRunner, runnerReporter } from './runner.ts';

const BUILT_IN = /^((ansible\.(builtin|legacy)|community\.general)\.)?(default|yaml|minimal|oneline)$/;

/** `stdout_callback`, if it is none of those that the command prints itself. */
export function otherStdoutCallback(settings: Settings): string | undefined {
  const name = settings.get('DEFAULT_STDOUT_CALLBACK');
  return name === '' || BUILT_IN.test(name) || isUnderRunner(settings) ? undefined : name;
}

/** The reporter for `stdout_callback`. */
export function chooseReporter(settings: Settings, output: Output, isCheckRun: boolean): (event: RunEvent) => void {
  if (otherStdoutCallback(settings)) return (event) => showMessage(event, settings, output);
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
  const name = callback.replace(/.*\./, '');
  const text = `Under ansible-runner, Understudy prints the default text in the place of the callback plugin ${name}`;
  if (callback !== '' && !BUILT_IN.test(callback)) showMessage({ type: 'warning', text }, settings, output);
  if (name === 'minimal' || name === 'oneline') return minimalReporter(settings, output, name === 'oneline');
  return new DefaultReporter(settings, output, isCheckRun).onEvent;
}
