import { remembered } from '../connection/remembered.ts';
import { answersTo } from '../engine/handlers.ts';
import type { Cause } from '../errors/unknown.ts';
import type { Task } from '../playbook/model.ts';

export interface Notification {
  readonly name: string;
  /** Set if the task may turn out to change nothing, or not to run. */
  readonly dependsOn?: Cause | undefined;
}

/** The engine runs every handler that may have been notified. This tells which of them surely were, on one host. */
export class Notifications {
  private readonly all: Notification[] = [];
  /** How many each handler has answered. */
  private readonly answered = new Map<Task, number>();

  add(notifications: readonly Notification[]): void {
    this.all.push(...notifications);
  }

  /** For a handler that is about to run: what that depends on, if anything. */
  take(handler: Task, title: string): Cause | undefined {
    const names = answersTo(handler);
    const since = remembered(this.answered, handler, () => 0);
    this.answered.set(handler, this.all.length);
    // A name that is a template is known only by the task's title, which may have its role in front.
    const isFor = ({ name }: Notification): boolean =>
      names.includes(name) || title === name || title.endsWith(` : ${name}`);
    const own = this.all.slice(since).filter(isFor);
    return own.every(({ dependsOn }) => dependsOn) ? own[0]?.dependsOn : undefined;
  }
}
