import { UnderstudyError } from '../errors/error.ts';
import { parseBoolean } from '../values/convert.ts';
import { toStr, typeName } from '../values/repr.ts';
import { type Dict, isDict, type Value } from '../values/value.ts';
import { originOf } from '../yaml/origins.ts';
import { type Action, parseAction } from './action.ts';
import { type LoadContext, renderName, tolerating } from './context.ts';
import { findTaskFile } from './find-task-file.ts';
import { includeArguments } from './include-arguments.ts';
import { addKeywords, checkKeywords, collectionsOf, inherit, varsOf } from './inherited.ts';
import { asList, type Located, listIn, member, parseError } from './located.ts';
import { type Block, type Inclusion, type Inherited, type Step, sequence, type Task, tasksIn } from './model.ts';
import { modernKeywords, modernTask } from './removed-forms.ts';
import { type OpenRole, openRole, type RoleRequest } from './role.ts';
import { implicitMeta, keywordsIn, loadTask, loopOf } from './task.ts';

/** How deep includes and imports may nest. Recursion with an end, as for retrying a group of tasks, stays well below. */
export const MAX_INCLUDE_DEPTH = 500;

/** Turns lists of tasks into steps, following imports and roles. */
export class StepLoader {
  private listedRoles = 0;
  private listedHandlerGroups = 0;

  constructor(
    private readonly context: LoadContext,
    private readonly forHandlers = false,
  ) {}

  async list(written: Located | undefined, inherited: Inherited, what = 'tasks'): Promise<Step[]> {
    const steps: Step[] = [];
    for (const each of listIn(written, what)) {
      if (each.value === null)
        throw parseError(`A malformed block was encountered while loading ${what}: an entry is empty`, each);
      if (!isDict(each.value))
        throw parseError(
          `A malformed block was encountered while loading ${what}: a task is a dictionary, not a ${typeName(each.value)}`,
          each,
        );
      const entry = each.value;
      steps.push(...(await tolerating(this.context.services, async () => [await this.step(entry, inherited)])));
    }
    return steps;
  }

  /** The tasks of a file that is imported or included. */
  async file(file: string, { name, origin }: Pick<Inclusion, 'name' | 'origin'>, outer: Inherited): Promise<Block> {
    const value = this.context.services.files.load(file, origin);
    if (value !== null && !Array.isArray(value))
      throw parseError('included task files must contain a list of tasks', {
        origin: isDict(value) ? originOf(value) : { file, line: 1 },
      });
    const inherited = deeper(outer, { origin, name, isRole: false, isDynamic: this.context.isDynamic });
    return sequence(await this.list({ value, origin: { file } }, inherited));
  }

  /** A role of the play's own list. What it brings goes before all that imports and includes have brought. */
  async listedRole(request: RoleRequest, outer: Inherited, isPublic: boolean): Promise<Block> {
    const { publicRoles, roles } = this.context.contributions;
    const role = await openRole(request, outer, this.context);
    roles.splice(this.listedRoles, 0, role);
    if (isPublic) publicRoles.splice(this.listedRoles, 0, role);
    this.listedRoles++;
    return this.roleSteps(role, outer, (group) => this.addListedHandlers(group));
  }

  /** The play's own handlers, which follow those of its listed roles. */
  async listedHandlers(written: Located | undefined, inherited: Inherited): Promise<void> {
    this.addListedHandlers(await this.handlers(written, inherited));
  }

  /** A role that is imported or included. Its handlers, and its variables if it is public, go to the play. */
  async role(request: RoleRequest, outer: Inherited, isPublic: boolean): Promise<Block> {
    const { publicRoles, roles, handlers } = this.context.contributions;
    const role = await openRole(request, outer, this.context);
    const parentRoles = [...outer.roles.slice(-1), ...outer.parentRoles];
    // As in Ansible, the parameters of the role that brings it in beat even the `vars` of the include.
    const handedDown = outer.roles.slice(-1).flatMap(({ params }) => (params.size > 0 ? [params] : []));
    const includeParams = [...outer.includeParams, ...handedDown];
    const inclusion = { origin: request.origin, name: role.path, isRole: true, isDynamic: this.context.isDynamic };
    const groups: Task[][] = [];
    const block = await this.roleSteps(role, { ...deeper(outer, inclusion), parentRoles, includeParams }, (group) =>
      groups.push(group),
    );
    roles.push(role);
    if (isPublic) publicRoles.push(role);
    handlers.push(...groups);
    return block;
  }

  private addListedHandlers(group: Task[]): void {
    this.context.contributions.handlers.splice(this.listedHandlerGroups++, 0, group);
  }

  /** An import among handlers stands for the handlers in its file. */
  private async handlers(written: Located | undefined, inherited: Inherited): Promise<Task[]> {
    return (await new StepLoader(this.context, true).list(written, inherited, 'handlers')).flatMap(tasksIn);
  }

  /** A role's tasks after those of its dependencies. Their handlers are given to `keep` in the same order. */
  private async roleSteps(role: OpenRole, outer: Inherited, keep: (handlers: Task[]) => void): Promise<Block> {
    // A play's `collections` stop at a role, which has its own.
    const keywords = new Map(addKeywords(outer.keywords, role.entry, 'role'));
    keywords.set('collections', [{ value: [...role.collections], origin: undefined }]);
    const inherited = { ...outer, keywords, roles: [...outer.roles, role] };

    const steps: Step[] = [];
    for (const dependency of role.dependencies) steps.push(await this.roleSteps(dependency, inherited, keep));
    if (role.handlers) keep(await this.handlers(role.handlers, inherited));
    if (role.validation) steps.push(await this.step(role.validation, inherited));
    steps.push(...(await this.list(role.tasks, inherited, `the tasks of the role '${role.name}'`)));
    return sequence([...steps, implicitMeta('role_complete', inherited)]);
  }

  private step(written: Dict, inherited: Inherited): Promise<Step> {
    const { services, isDynamic } = this.context;
    if (isBlock(written)) return this.block(written, inherited);
    const entry = modernTask(written, isDynamic, services.deprecate);
    const ownCollections = entry.has('collections') ? inherit(inherited, entry, 'task') : inherited;
    const action = parseAction(entry, services.modules, collectionsOf(ownCollections));
    const { module } = action;
    if (this.forHandlers && (module === 'include_role' || module === 'import_role')) {
      throw parseError(`Using '${action.name}' as a handler is not supported.`, { origin: originOf(entry) });
    }
    if (module === 'import_tasks' || module === 'import_role') return this.import(module, entry, action, inherited);
    return loadTask(entry, { ...action, module }, inherited, this.forHandlers, this.context);
  }

  private async block(written: Dict, outer: Inherited): Promise<Block> {
    const at = { origin: originOf(written) };
    const entry = modernKeywords(written, this.context.services.deprecate);
    // At the top of a list of handlers Ansible takes a block, and makes each of its tasks a handler.
    const isInImportedFile = !this.context.isDynamic && outer.includes.at(-1)?.isRole === false;
    if (this.forHandlers && (isInImportedFile || asList(entry.get('block')).some(isBlock)))
      throw parseError('Using a block as a handler is not supported.', at);
    checkKeywords(entry, 'Block', 'block');
    const inherited = { ...inherit(outer, entry, 'block'), isInBlock: true };

    const part = (key: string): Promise<Step[]> => this.list(member(entry, key), inherited, `a block's '${key}'`);
    const isTopLevel = !outer.isInBlock && outer.includes.length === 0;
    const block: Block = {
      kind: 'block',
      isWritten: true,
      isTopLevel,
      body: await part('block'),
      rescue: await part('rescue'),
      always: await part('always'),
    };
    const isEmpty = asList(entry.get('block')).length === 0;
    const orphan = (['rescue', 'always'] as const).find((key) => isEmpty && block[key].length > 0);
    if (orphan) throw parseError(`'${orphan}' keyword cannot be used without 'block'`, at);
    return block;
  }

  private async import(
    kind: 'import_tasks' | 'import_role',
    written: Dict,
    action: Action,
    outer: Inherited,
  ): Promise<Block> {
    const origin = originOf(written);
    if (loopOf(written)) {
      throw parseError(
        `You cannot use loops on '${kind}' statements. You should use '${kind.replace('import', 'include')}' instead.`,
        { origin },
      );
    }
    const entry = keywordsIn(written, action);
    checkKeywords(
      entry,
      kind === 'import_tasks' ? 'TaskInclude' : 'IncludeRole',
      'task',
      this.forHandlers ? 'handler' : 'task',
    );
    const inherited = inherit(outer, entry, 'task');
    const options = includeArguments(kind, action.args, origin);
    for (const [key, value] of options) {
      if (typeof value === 'string') options.set(key, await renderName({ value, origin }, inherited, this.context));
    }
    if (kind === 'import_tasks') {
      const name = toStr(options.get('file') ?? '');
      const file = findTaskFile({ name, inherited, isDynamic: false, forHandlers: this.forHandlers }, this.context);
      return this.file(file, { name, origin }, inherited);
    }
    const isPublic =
      parseBoolean(options.get('public') ?? null) ?? !this.context.services.settings.get('DEFAULT_PRIVATE_ROLE_VARS');
    return this.role(
      { name: toStr(options.get('name') ?? ''), origin, entry: new Map(), vars: varsOf(entry), options },
      inherited,
      isPublic,
    );
  }
}

function isBlock(entry: Value): boolean {
  return isDict(entry) && ['block', 'rescue', 'always'].some((key) => entry.has(key));
}

function deeper(outer: Inherited, inclusion: Inclusion): Inherited {
  if (outer.includes.length >= MAX_INCLUDE_DEPTH) {
    throw new UnderstudyError('limit', `Includes and imports are nested more than ${MAX_INCLUDE_DEPTH} deep`, {
      origin: inclusion.origin,
      hint: 'A file or role probably includes itself without end.',
    });
  }
  return { ...outer, includes: [...outer.includes, inclusion] };
}
