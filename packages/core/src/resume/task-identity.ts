import crypto from 'node:crypto';
import { type Cursor, chainOf } from '../engine/cursor.ts';
import { answersTo } from '../engine/handlers.ts';
import type { Turn } from '../engine/interceptor.ts';
import { entriesOf } from '../playbook/inherited.ts';
import type { Play, Step, Task } from '../playbook/model.ts';
import type { Bindings } from '../template/bindings.ts';
import { memoized } from '../values/memoized.ts';
import type { Value } from '../values/value.ts';
import { toWire } from '../values/wire.ts';

/** How a task is recognised in a playbook that may have been edited since. Each text is a digest. */
export interface TaskIdentity {
  /** What it does: its role, module, arguments and loop, and every keyword that it has or inherits but name and tags. */
  readonly fingerprint: string;
  /** The `vars` and parameters around it, which tell two uses of one file or role apart. */
  readonly variables: string;
  /** Its name and its place among the tasks and blocks around it. An edit in place leaves that as it is. */
  readonly position: string;
  /** Its `when`, or `NEVER`. */
  readonly conditions: string;
  readonly play: PlayIdentity;
  /** It is the play's own gathering of facts. */
  readonly gathers?: true | undefined;
  /** For a handler: the names that notify it. */
  readonly answersTo?: readonly string[] | undefined;
}

export interface PlayIdentity {
  readonly variables: string;
  readonly position: string;
}

/** The conditions of a task with `when: false`. */
export const NEVER = 'never';

/** Whether a step that was recorded for one task stands for the other. */
export function isSameTask(then: TaskIdentity, now: TaskIdentity): boolean {
  const isSameUse = then.variables === now.variables || then.position === now.position;
  return then.fingerprint === now.fingerprint && isSameUse && isSamePlay(then.play, now.play);
}

/** Whether one task has become the other by an edit, with nothing around it added, removed or moved. */
export function isEditInPlace(then: TaskIdentity, now: TaskIdentity): boolean {
  return then.position === now.position && isSamePlay(then.play, now.play);
}

export function isSamePlay(then: PlayIdentity, now: PlayIdentity): boolean {
  return then.variables === now.variables || then.position === now.position;
}

export function digestOf(value: Value): string {
  const text = JSON.stringify(toWire(value));
  // Making a `Hash` costs more than hashing so little. Node has `hash` from 20.12.
  return (crypto.hash?.('sha256', text, 'base64') ?? crypto.createHash('sha256').update(text).digest('base64')).slice(
    0,
    16,
  );
}

export function identityOf({ inputs, cursor, play }: Turn): TaskIdentity {
  return identityOfTask(inputs.task, cursor, play.play);
}

const identityOfTask = memoized((task: Task, cursor: Cursor, play: Play): TaskIdentity => {
  const { vars, includeParams, roles, keywords } = task.inherited;
  const conditions = entriesOf(keywords, 'when').map(({ value }) => value);
  return {
    fingerprint: fingerprintOf(task),
    variables: digestOf(
      [...vars, ...includeParams, ...roles.flatMap((role) => [role.entryVars, role.params])].map(digestOfBindings),
    ),
    position: positionOf(task, cursor),
    conditions: conditions.includes(false) ? NEVER : digestOf(conditions),
    play: identityOfPlay(play),
    gathers: task.implicit === 'gather_facts' || undefined,
    answersTo: task.isHandler ? answersTo(task) : undefined,
  };
});

export const identityOfPlay = memoized(
  ({ name, place, vars, varsFiles }: Play): PlayIdentity => ({
    variables: digestOf([vars.map(digestOfBindings), varsFiles.map(({ value }) => value)]),
    position: digestOf([name, place]),
  }),
);

const digestOfBindings = memoized((bindings: Bindings) =>
  digestOf([...bindings].map(([name, { value }]) => [name, value])),
);

const fingerprintOf = memoized(({ action, args, argsTemplate, loop, inherited }: Task): string => {
  const keywords = [...inherited.keywords].filter(([name]) => name !== 'name' && name !== 'tags' && name !== 'vars');
  return digestOf([
    inherited.roles.map(({ fullName }) => fullName),
    [action, args, argsTemplate?.value ?? null, loop?.lookup ?? null, loop?.value ?? null],
    keywords.map(([name, levels]) => [name, ...levels.map(({ value }) => value)]),
  ]);
});

/** A neighbour of the same name, or with none, counts with its content: else moving up by one would go unnoticed. */
function positionOf(task: Task, cursor: Cursor): string {
  const siblings = cursor.block[cursor.phase];
  const namesakes = [siblings[cursor.index - 1], siblings[cursor.index + 1]].map((step) =>
    step?.kind === 'task' && step.name === task.name ? fingerprintOf(step) : null,
  );
  const levels = chainOf(cursor).map(({ block, phase, index }) => [phase, index, outlineOf(block[phase])]);
  return digestOf([namesakes, levels]);
}

const outlineOf = memoized((steps: readonly Step[]) =>
  digestOf(steps.map((step) => (step.kind === 'task' ? step.name || step.action : null))),
);
