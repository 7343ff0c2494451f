import { type CommandResult, type ModuleContext, UnderstudyError } from '@understudy/core';
import { commandLine, PLAIN_LOCALE, readText } from '../../shared/commands.ts';
import { detach } from '../../shared/detach.ts';
import { TaskClock } from '../../shared/task-clock.ts';
import { afterLoggingIn, unlessLost } from '../reconnect.ts';
import type { Dump, Firewall } from './firewall.ts';

export interface Trial {
  /** Undefined if the new rules cut the connection before the answer came. */
  readonly result: CommandResult | undefined;
  /** The rules that were tried, if they have been taken back. */
  readonly withdrawn: Dump | undefined;
}

/** Whoever removes the folder `pending` first decides: the controller to keep the rules, this script to take them back. */
function guardScript({ save, restore }: Firewall): string {
  return `cd "$1" && sleep "$2" && rmdir pending || exit
${commandLine(save)} >tried
${commandLine(restore)} before
: >done`;
}

const CONFIRM = 'rmdir "$1/pending" 2>/dev/null && echo kept || { [ -e "$1/done" ] && echo withdrawn; }';

/** Runs a command that changes the rules. The host puts `before` back unless a new login gets through in time. */
export async function tryRules(
  context: ModuleContext,
  firewall: Firewall,
  { argv, before, seconds }: { readonly argv: readonly string[]; readonly before: Dump; readonly seconds: number },
): Promise<Trial> {
  const { host, controller, signal } = context;
  const [folder, { timeout }] = await Promise.all([host.makeTemporary('directory'), controller.connection()]);
  await Promise.all([
    host.writeFile(`${folder}/before`, `${before.join('\n')}\n`),
    host.makeDirectory(`${folder}/pending`),
  ]);
  await detach(host, ['/bin/sh', '-c', guardScript(firewall), 'sh', folder, String(seconds)]);

  const clock = new TaskClock(signal);
  const result = await unlessLost(seconds / 2, host.run(argv, { environment: PLAIN_LOCALE }));
  const verdict = await clock.until(seconds + 2 * timeout, 0.5, async () => {
    const answer = await afterLoggingIn(context, timeout, () => host.run(['/bin/sh', '-c', CONFIRM, 'sh', folder]));
    return answer instanceof Error ? undefined : answer.stdout.trim() || undefined;
  });
  if (verdict === undefined)
    throw new UnderstudyError('unreachable', 'The host has not answered since its firewall was changed.');
  const [tried] = await Promise.all([readText(host, `${folder}/tried`), host.remove(folder, { recursive: true })]);
  return {
    result: result instanceof Error ? undefined : result,
    withdrawn: verdict === 'kept' ? undefined : firewall.steady(tried ?? ''),
  };
}
