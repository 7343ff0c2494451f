import type { RunEvent, Settings } from '@understudy/core';
import type { Output } from '../output.ts';

/** Shows the events that are only text, which every command and reporter does alike. */
export function showMessage(event: RunEvent, settings: Settings, output: Output): void {
  if (event.type === 'warning') output.errorLine(`[WARNING]: ${event.text}`, 'magentaBright');
  else if (event.type === 'notice') output.errorLine(event.text, 'blue');
  else if (event.type === 'deprecation' && settings.get('DEPRECATION_WARNINGS'))
    output.errorLine(`[DEPRECATION WARNING]: ${event.text}`, 'magenta');
  else if (event.type === 'message' && event.verbosity <= settings.get('DEFAULT_VERBOSITY'))
    output.line(event.text, event.verbosity > 0 ? 'blue' : undefined);
}
