import type { CommandResult, ModuleResult } from '@understudy/core';

/** The result of `raw` and `script`. */
export function resultOf(ran: CommandResult): ModuleResult {
  return { ...ran, changed: true, ...(ran.rc === 0 ? {} : { failed: true, msg: 'non-zero return code' }) };
}
