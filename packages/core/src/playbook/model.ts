import type { Origin } from '../errors/origin.ts';
import type { ModuleReference } from '../module/registry.ts';
import type { Bindings } from '../template/bindings.ts';
import { toStr } from '../values/repr.ts';
import { type Dict, isDict } from '../values/value.ts';
import type { KeywordName } from './keywords.ts';
import type { Located } from './located.ts';

/** Each keyword's values, from the outermost level that sets it to the innermost. */
export type Keywords = ReadonlyMap<KeywordName, readonly Located[]>;

/** All that a task gets from the play, roles, blocks and includes around it. */
export interface Inherited {
  readonly keywords: Keywords;
  /** The `vars` of enclosing blocks and imports, outermost first. */
  readonly vars: readonly Bindings[];
  /** The `vars` and loop variables of enclosing dynamic includes, which rank far higher. */
  readonly includeParams: readonly Bindings[];
  /** The roles that led here; the last is the task's own. */
  readonly roles: readonly Role[];
  /** The roles that included or imported those, the nearest first. */
  readonly parentRoles: readonly Role[];
  /** The includes and imports that led here, outermost first. */
  readonly includes: readonly Inclusion[];
  readonly isInBlock?: boolean;
}

export interface Inclusion {
  readonly origin: Origin | undefined;
  /** A task file as it was named, or the path of a role. */
  readonly name: string;
  readonly isRole: boolean;
  /** It was loaded while the play ran. */
  readonly isDynamic: boolean;
}

/** One use of a role, with the parameters of that use. */
export interface Role {
  /** As the playbook names it, without a collection. */
  readonly name: string;
  readonly fullName: string;
  readonly collection: string | undefined;
  readonly path: string;
  /** Equal for uses that count as the same, of which a play runs only the first. */
  readonly identity: string;
  readonly allowDuplicates: boolean;
  readonly defaults: readonly Bindings[];
  /** From its vars/ folder. */
  readonly vars: readonly Bindings[];
  /** From the `vars` keyword of this use. */
  readonly entryVars: Bindings;
  readonly params: Bindings;
  readonly dependencies: readonly Role[];
}

/** The actions that the engine performs itself. */
export type EngineAction = 'meta' | 'include_tasks' | 'include_role';

export interface Task {
  readonly kind: 'task';
  /** Not yet rendered; empty if it has none. */
  readonly name: string;
  readonly origin: Origin | undefined;
  /** The module's name as it was written, which may be a template. */
  readonly action: string;
  /** Undefined when the name is a template. */
  readonly module: ModuleReference | EngineAction | undefined;
  readonly args: Dict;
  /** A template that gives more arguments, as in `args: "{{ options }}"`. */
  readonly argsTemplate: Located | undefined;
  readonly loop: Loop | undefined;
  /** With the task's own keywords and variables. */
  readonly inherited: Inherited;
  /** Without them: what the tasks that it includes get. */
  readonly enclosing: Inherited;
  readonly vars: Bindings;
  readonly tags: readonly string[];
  readonly isHandler: boolean;
  /** Set for the tasks that a play has without the user writing them. */
  readonly implicit?: 'gather_facts' | 'flush_handlers' | 'role_complete';
}

export interface Loop extends Located {
  /** NAME, for `with_NAME`. */
  readonly lookup: string | undefined;
  readonly control: Dict;
}

/** Also what an import or a role becomes. */
export interface Block {
  readonly kind: 'block';
  readonly body: readonly Step[];
  readonly rescue: readonly Step[];
  readonly always: readonly Step[];
  /** The user wrote it with `block:`. Any other is a list of steps: a part of a play, a file or a role. */
  readonly isWritten?: boolean;
  /** It stands in a play's or a listed role's own list, in no other block and no import. */
  readonly isTopLevel?: boolean;
}

export type Step = Task | Block;

/** What roles add to a play beside their tasks, when it is loaded or, for include_role, while it runs. */
export interface Contributions {
  /** The roles whose variables the whole play sees. */
  readonly publicRoles: Role[];
  /** Those, and the private ones. */
  readonly roles: Role[];
  /** One list for each file of handlers. */
  readonly handlers: Task[][];
}

/** The part of a play that its variables come from. */
export interface PlayHead {
  /** Not yet rendered; empty if it has none. */
  readonly name: string;
  readonly origin: Origin | undefined;
  /** The folder of the playbook that it is written in. */
  readonly folder: string;
  readonly inherited: Inherited;
  readonly varsFiles: readonly Located[];
}

export interface Play extends PlayHead {
  /** Which of its playbook's plays it is, as `2/5`. */
  readonly place: string;
  readonly vars: readonly Bindings[];
  /** Its own keywords, such as `hosts` and `serial`. */
  readonly keywords: Keywords;
  readonly tags: readonly string[];
  readonly prompts: readonly Prompt[];
  readonly body: Block;
  readonly publicRoles: readonly Role[];
  readonly roles: readonly Role[];
  readonly handlers: readonly (readonly Task[])[];
}

/** An entry of `vars_prompt`. Its other members are as the playbook has them. */
export interface Prompt {
  readonly name: string;
  readonly settings: Dict;
}

export interface Playbook {
  /** As the user named it or, for a playbook of a collection, where it was found. */
  readonly name: string;
  readonly file: string;
  readonly plays: readonly Play[];
}

/** What a play has been given so far, in a form to which its includes can add. */
export function contributionsOf({ publicRoles, roles, handlers }: Play): Contributions {
  return { publicRoles: [...publicRoles], roles: [...roles], handlers: handlers.map((group) => [...group]) };
}

export function sequence(body: readonly Step[]): Block {
  return { kind: 'block', body, rescue: [], always: [] };
}

/** Every task below a step, in the order written. */
export function tasksIn(step: Step): Task[] {
  return step.kind === 'task' ? [step] : [...step.body, ...step.rescue, ...step.always].flatMap(tasksIn);
}

export function roleOf(task: Task): Role | undefined {
  return task.inherited.roles.at(-1);
}

/** The title in Ansible's output. `name` is the task's name, rendered if that is possible. */
export function titleOf(task: Task, name = task.name): string {
  if (task.module === 'include_role') return name || `${task.action} : ${task.args.get('name')}`;
  const role = roleOf(task);
  return role ? `${role.fullName} : ${name || task.action}` : name || task.action;
}

export function registerName({ inherited }: Task): string | undefined {
  const written = inherited.keywords.get('register')?.[0];
  return written && !isDict(written.value) ? toStr(written.value) : undefined;
}

/** From 2.21, `register` may map names to expressions. */
export function registerExpressions({ inherited }: Task): Dict | undefined {
  const written = inherited.keywords.get('register')?.[0]?.value;
  return isDict(written) ? written : undefined;
}
