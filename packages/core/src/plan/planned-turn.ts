import type { Cause } from '../errors/unknown.ts';
import { isNoLog, type TaskContext } from '../task/context.ts';
import type { Note, NoteKind } from './forecast.ts';
import type { Notification } from './notifications.ts';
import type { Author } from './overlay/overlay.ts';
import { registeredNames, unknownBinding } from './unknown-variables.ts';
import type { World } from './world.ts';

/** What a plan finds out during one host's turn at one task. */
export class PlannedTurn {
  /** Set once the result of the task, or of any of its items, is unknown. */
  resultDependsOn: Cause | undefined;
  readonly notifications: Notification[] = [];

  constructor(
    readonly world: World,
    /** Set if the host may never get here: in an include or a handler that may not run, say. */
    readonly dependsOn: Cause | undefined,
  ) {}

  /** If in doubt about a keyword, it hides. */
  async authorFor(context: TaskContext): Promise<Author> {
    const { info, task } = context.inputs;
    const isDiscreet = await Promise.all([isNoLog(context), context.keywords.boolean('diff')]).then(
      ([noLog, diff]) => noLog || diff === false,
      () => true,
    );
    return { title: info.title, origin: task.origin, id: this.world.nextAuthorId(), taskId: info.id, isDiscreet };
  }

  /** The task's own conditions, and its later items, must not see a result that was only made up. */
  loseResult(context: TaskContext, cause: Cause | undefined = this.resultDependsOn): void {
    this.resultDependsOn ??= cause;
    if (!cause) return;
    for (const name of [...registeredNames(context.inputs.task), '_task']) context.own.set(name, unknownBinding(cause));
  }

  note(kind: NoteKind, host: string, task: Author, rest: Partial<Omit<Note, 'kind' | 'host' | 'task'>>): void {
    this.world.notes.push({ kind, host, task, lines: [], ...rest });
  }
}
