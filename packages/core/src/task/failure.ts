import { hasCode, messageOf, UnderstudyError } from '../errors/error.ts';
import type { Task } from '../playbook/model.ts';
import { isTemplate } from '../template/index.ts';
import { toDict } from '../values/data.ts';
import type { Explanation } from './events.ts';
import type { TaskInputs } from './inputs.ts';
import type { Attempt } from './outcome.ts';

const BUG_HINT = 'This is probably a bug in Understudy. -vvv shows where it arose.';

/** Up to 2.18, an error in an item fails the whole task at once, unless its host is to blame or Ansible would crash. */
export function endsLoop(error: unknown, { task, services }: TaskInputs): boolean {
  return (
    task.loop !== undefined &&
    services.dialect.errorEndsLoop &&
    !isFromHost(error) &&
    !hasCode(error, 'python-exception')
  );
}

function isFromHost(error: unknown): boolean {
  return hasCode(error, 'unreachable') || hasCode(error, 'timeout');
}

/** The result that an error makes. Even a bug of ours fails only its task, so that `rescue` and `always` still run. */
export function failureOf(error: unknown, { task, services }: TaskInputs): Attempt {
  const isKnown = error instanceof UnderstudyError;
  const isUncaught = hasCode(error, 'python-exception');
  // Up to 2.18, most such results lack the key.
  const saysChanged = !services.dialect.errorEndsLoop || (isFromHost(error) && !task.loop) || isUncaught;
  const result = toDict({
    [hasCode(error, 'unreachable') ? 'unreachable' : 'failed']: true,
    changed: saysChanged ? false : undefined,
    msg: isKnown ? error.message : `Unexpected failure during module execution: ${messageOf(error)}`,
    exception: (!isKnown || isUncaught) && error instanceof Error ? error.stack : undefined,
  });
  const delegate = task.inherited.keywords.get('delegate_to')?.at(-1)?.value;
  return {
    result,
    explanation: explanationOf(task, isKnown ? error : { hint: BUG_HINT }),
    delegate: typeof delegate === 'string' && !isTemplate(delegate) ? delegate || undefined : undefined,
  };
}

/** Completes what is known of a failure with the task's place, and the includes that led there. */
export function explanationOf({ origin, inherited }: Task, known: Partial<Explanation>): Explanation {
  const included = inherited.includes.toReversed().map((include) => ({ what: 'included', origin: include.origin }));
  return { origin: known.origin ?? origin, hint: known.hint, trail: [...(known.trail ?? []), ...included] };
}
