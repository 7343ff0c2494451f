import { hasCode, UnderstudyError } from '../errors/error.ts';
import { suggest } from '../errors/suggest.ts';
import { entriesOf } from '../playbook/inherited.ts';
import { roleOf, sequence, type Task, titleOf } from '../playbook/model.ts';
import { isTemplate } from '../template/index.ts';
import { memoized } from '../values/memoized.ts';
import { toStr } from '../values/repr.ts';
import type { Batch } from './batch.ts';
import { enter } from './cursor.ts';
import type { HostProgress } from './host-progress.ts';

/** Records that a changed task notified a name. From a handler it takes effect within the same flush. */
export async function notify(batch: Batch, progress: HostProgress, task: Task, name: string): Promise<void> {
  const handlers = await findHandlers(batch, name);
  if (handlers.length === 0) reportMissing(batch, task, name);
  else if (task.isHandler) markDue(batch, progress, handlers);
  else progress.notifications.add(name);
}

/**
 * Sends a host through the handlers that are due, in the order that they were defined. As in Ansible, a flush that
 * follows one which a failure cut short only finishes that: the handlers before the failure wait for the next.
 */
export async function flushHandlers(batch: Batch, progress: HostProgress): Promise<void> {
  for (const name of progress.notifications) markDue(batch, progress, await findHandlers(batch, name));
  progress.notifications.clear();
  const { position, dueHandlers, interruptedFlush = -1 } = progress;
  progress.interruptedFlush = undefined;
  if (dueHandlers.size === 0 || typeof position === 'string') return;
  const list = sequence(batch.contributions.handlers.flat());
  batch.handlerLists.add(list);
  progress.moveTo({ ...enter(list, position), index: interruptedFlush });
}

function markDue(batch: Batch, progress: HostProgress, handlers: readonly Task[]): void {
  for (const handler of handlers.filter((each) => !progress.dueHandlers.has(each))) {
    progress.dueHandlers.add(handler);
    batch.project.emit({ type: 'notified', handler: titleOf(handler), host: progress.name }, handler);
  }
}

/** The one handler of that name and all that listen to it. Of two with one name, the later file's counts. */
async function findHandlers(batch: Batch, name: string): Promise<Task[]> {
  const candidates = batch.contributions.handlers.toReversed().flat();
  const named = await firstNamed(batch, candidates, name);
  const listeners = candidates.filter((handler) => topicsOf(handler).includes(name));
  const distinct = listeners.filter(
    (handler, index) => !handler.name || listeners.findIndex((each) => each.name === handler.name) === index,
  );
  return named ? [named, ...distinct] : distinct;
}

async function firstNamed(batch: Batch, handlers: readonly Task[], name: string): Promise<Task | undefined> {
  for (const handler of handlers) {
    const own = isTemplate(handler.name) ? await renderedName(batch, handler) : handler.name;
    if (own !== '' && spellings(handler, own).includes(name)) return handler;
  }
  return undefined;
}

/** Every name that notifies a handler, as written. */
export function answersTo(handler: Task): string[] {
  return [...(handler.name ? spellings(handler, handler.name) : []), ...topicsOf(handler)];
}

const topicsOf = memoized((handler: Task): readonly string[] =>
  entriesOf(handler.inherited.keywords, 'listen').flatMap(({ value }) => spellings(handler, toStr(value))),
);

/** A name may be a template. One that needs a host gives no name. */
async function renderedName(batch: Batch, handler: Task): Promise<string> {
  const { name, origin } = handler;
  try {
    return toStr((await batch.project.templar.render(name, await batch.scope(undefined, handler), origin)).value);
  } catch (error) {
    if (!hasCode(error, 'undefined')) throw error;
    if (topicsOf(handler).length === 0) {
      batch.project.warn(
        `Handler '${name}' is unusable because it has no listen topics and the name could not be templated (host-specific variables are not supported in handler names). The error: ${error.message}`,
      );
    }
    return '';
  }
}

/** A role's handler also answers with the role's name in front. */
function spellings(handler: Task, name: string): string[] {
  const role = roleOf(handler);
  return role ? [name, `${role.name} : ${name}`, `${role.fullName} : ${name}`] : [name];
}

function reportMissing({ project, contributions }: Batch, task: Task, name: string): void {
  const message = `The requested handler '${name}' was not found in either the main handlers list nor in the listening handlers list`;
  if (!project.settings.get('ERROR_ON_MISSING_HANDLER')) return project.warn(message);
  throw new UnderstudyError('handler-not-found', message, {
    origin: task.inherited.keywords.get('notify')?.at(-1)?.origin,
    hint: suggest(name, contributions.handlers.flat().flatMap(answersTo)),
  });
}
