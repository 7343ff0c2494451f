import { hasCode, type ModuleContext, UnderstudyError, within } from '@understudy/core';

/** Logs in afresh and asks something. A host that is not ready gives its error in place of the answer. */
export async function afterLoggingIn<T>(
  { controller }: ModuleContext,
  seconds: number,
  ask: () => Promise<T>,
): Promise<T | UnderstudyError> {
  await controller.reconnect();
  return unlessLost(seconds, ask());
}

/** The host's answer, or the error if it is lost, refuses, or takes longer than this. */
export async function unlessLost<T>(seconds: number, answer: Promise<T>): Promise<T | UnderstudyError> {
  try {
    return await within(seconds * 1000, answer, () => {
      throw new UnderstudyError('unreachable', 'Connection timed out');
    });
  } catch (error) {
    if (hasCode(error, 'unreachable') || hasCode(error, 'become')) return error;
    throw error;
  }
}
