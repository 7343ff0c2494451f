import type { RunEvent, Settings } from '@understudy/core';
import type { Output } from '../output.ts';

const WIDTH = 79;

/** Ansible folds a warning, unless it has a layout of its own. A long word, such as a path, stays whole here. */
function wrap(text: string): string {
  if (/\n| \* /.test(text)) return text;
  return text.replace(new RegExp(`(.{1,${WIDTH}}|\\S+)(?: +|$)`, 'g'), '$1\n').trimEnd();
}

export function isMessage({ type }: RunEvent): boolean {
  return type === 'warning' || type === 'notice' || type === 'deprecation' || type === 'message';
}

/** Shows the events that are only text, which every command and reporter does alike. */
export function showMessage(event: RunEvent, settings: Settings, output: Output): void {
  if (event.type === 'warning') output.errorLine(wrap(`[WARNING]: ${event.text}`), 'magentaBright');
  else if (event.type === 'notice') output.errorLine(event.text, 'blue');
  else if (event.type === 'deprecation' && settings.get('DEPRECATION_WARNINGS'))
    output.errorLine(`[DEPRECATION WARNING]: ${event.text}`, 'magenta');
  else if (event.type === 'message' && event.stream) output.verbatim(event.text, event.stream);
  else if (event.type === 'message' && event.verbosity <= settings.get('DEFAULT_VERBOSITY'))
    output.line(event.text, event.verbosity > 0 ? 'blue' : undefined);
}
