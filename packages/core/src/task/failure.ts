import { messageOf, UnderstudyError } from '../errors/error.ts';
import type { Task } from '../playbook/model.ts';
import { toDict } from '../values/data.ts';
import type { Explanation } from './events.ts';
import type { Attempt } from './outcome.ts';

/** The result that an error makes. Even a bug of ours fails only its task, so that `rescue` and `always` still run. */
export function failureOf(error: unknown, task: Task): Attempt {
  if (error instanceof UnderstudyError) {
    const verdict = error.code === 'unreachable' ? { unreachable: true } : { failed: true };
    return { result: toDict({ ...verdict, msg: error.message }), explanation: explanationOf(task, error) };
  }
  const result = toDict({
    failed: true,
    msg: `Unexpected failure during module execution: ${messageOf(error)}`,
    exception: error instanceof Error ? error.stack : undefined,
  });
  const hint = 'This is probably a bug in Understudy. -vvv shows where it arose.';
  return { result, explanation: explanationOf(task, { hint }) };
}

/** Completes what is known of a failure with the task's place, and the includes that led there. */
export function explanationOf({ origin, inherited }: Task, known: Partial<Explanation>): Explanation {
  const included = inherited.includes.toReversed().map((include) => ({ what: 'included', origin: include.origin }));
  return { origin: known.origin ?? origin, hint: known.hint, trail: [...(known.trail ?? []), ...included] };
}
