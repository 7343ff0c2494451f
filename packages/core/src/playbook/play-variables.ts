import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { expandPath, isFile } from '../config/paths.ts';
import { hasCode, UnderstudyError } from '../errors/error.ts';
import type { InventoryHost } from '../inventory/inventory.ts';
import type { Binding } from '../template/api.ts';
import { type Bindings, bindingsOf, constant } from '../template/bindings.ts';
import { isTemplate } from '../template/index.ts';
import { toStr } from '../values/repr.ts';
import { isDict, type Value } from '../values/value.ts';
import { Computed, FixedStack, type Layer, type Makers, Stack, untilChanged } from '../variables/layers.ts';
import type { NamedLayers } from '../variables/precedence.ts';
import type { PlaybookServices } from './context.ts';
import type { Located } from './located.ts';
import { asList, parseError } from './located.ts';
import type { Inherited, Play, PlayHead, Role } from './model.ts';

/** The layers that a play, its roles and its tasks add to a host's variables. */
export class PlayVariables {
  /** `publicRoles` grows while the play is loaded, and when include_role makes a role public. */
  private readonly current = untilChanged(
    () => this.given.publicRoles.length,
    () => ({
      defaults: this.stack(this.given.publicRoles.flatMap(defaultsOf)),
      vars: this.stack(this.given.publicRoles.flatMap(exportsOf)),
      byInherited: new WeakMap<Inherited, NamedLayers>(),
      byRoles: new WeakMap<Inherited['roles'], NamedLayers>(),
    }),
  );
  private readonly ofPlay: NamedLayers;
  private readonly filesDependOnHost: boolean;
  private fixedFiles: Layer | undefined;

  constructor(
    private readonly services: PlaybookServices,
    private readonly play: PlayHead,
    vars: readonly Bindings[],
    private readonly given: Pick<Play, 'roles' | 'publicRoles'>,
    magic: Makers = {},
  ) {
    this.ofPlay = {
      playVars: this.stackIfAny(vars),
      playMagic: new Computed({ ...this.playMagic(), ...magic }),
    };
    this.filesDependOnHost = play.varsFiles.some(({ value }) => asList(value).some((name) => isTemplate(toStr(name))));
  }

  /** `taskMagic` is for what depends on the very task, such as its search path. */
  async scope(host: InventoryHost | undefined, inherited: Inherited, taskMagic?: Layer): Promise<Stack> {
    const layers = this.layersOf(inherited);
    const magic = taskMagic && layers.taskMagic ? new Stack([layers.taskMagic, taskMagic], 'replace') : taskMagic;
    const scopeWith = (varsFiles: Layer | undefined): Stack =>
      this.services.variables.scope(host, { taskMagic: magic, varsFiles }, layers, this.ofPlay);
    if (this.play.varsFiles.length === 0) return scopeWith(undefined);
    return scopeWith(this.fixedFiles ?? (await this.loadVarsFiles(scopeWith, host)));
  }

  private layersOf(inherited: Inherited): NamedLayers {
    const { byInherited, byRoles } = this.current();
    let layers = byInherited.get(inherited);
    if (!layers) {
      const ofRoles = byRoles.get(inherited.roles) ?? this.roleLayers(inherited);
      byRoles.set(inherited.roles, ofRoles);
      layers = {
        ...ofRoles,
        taskVars: this.stackIfAny(inherited.vars),
        includeParams: this.stackIfAny(inherited.includeParams),
      };
      byInherited.set(inherited, layers);
    }
    return layers;
  }

  /** A task's own role beats the roles that led to it, and those beat the play's other roles. */
  private roleLayers({ roles, parentRoles }: Inherited): NamedLayers {
    const { defaults, vars } = this.current();
    const role = roles.at(-1);
    if (!role) return { roleDefaults: defaults, roleVars: vars };
    const above = roles.slice(0, -1);
    return {
      roleDefaults: this.stack([
        defaults,
        ...role.dependencies.flatMap(defaultsOf),
        ...roles.flatMap((each) => each.defaults),
      ]),
      roleVars: this.stack([
        vars,
        ...above.flatMap((each) => [each.entryVars, ...each.vars]),
        ...exportsOf(role),
        role.entryVars,
      ]),
      roleParams: this.stackIfAny(roles.map((each) => each.params).filter((params) => params.size > 0)),
      taskMagic: roleMagic(role, parentRoles),
    };
  }

  /** Each name may use the variables of the files before it. */
  private async loadVarsFiles(scopeWith: (varsFiles: Layer) => Stack, host: InventoryHost | undefined): Promise<Layer> {
    const loaded: Bindings[] = [];
    let isComplete = true;
    for (const entry of this.play.varsFiles) {
      try {
        const names = (await this.services.templar.render(entry.value, scopeWith(this.stack(loaded)), entry.origin))
          .value;
        loaded.push(...this.loadFirst(names, entry));
      } catch (error) {
        // A name may need a fact, so Ansible passes over a file that it cannot name or find until facts are gathered.
        if (!hasCode(error, 'undefined') && !hasCode(error, 'file-not-found') && (host || !hasCode(error, 'template')))
          throw error;
        if (host && this.services.variables.facts(host.name).has('module_setup')) throw error;
        if (host && !this.filesDependOnHost) this.services.warn(error.message);
        isComplete = false;
      }
    }
    const layer = this.stack(loaded);
    if (isComplete && !this.filesDependOnHost) this.fixedFiles = layer;
    return layer;
  }

  private loadFirst(names: Value, entry: Located): Bindings[] {
    const { settings, files } = this.services;
    const folders = [join(this.play.folder, 'vars'), this.play.folder];
    const file = asList(names)
      .flatMap((name) => folders.map((folder) => expandPath(toStr(name), settings, folder)))
      .find(isFile);
    if (file === undefined)
      throw new UnderstudyError('file-not-found', `vars file ${toStr(names)} was not found`, { origin: entry.origin });
    return asList(files.load(file)).map((part) => {
      if (isDict(part)) return bindingsOf(part, { file });
      throw parseError('variable files must contain either a dictionary of variables, or a list of dictionaries', {
        origin: { file },
      });
    });
  }

  private playMagic(): Makers {
    const { roles } = this.given;
    const names = (select: () => Iterable<string>): (() => Binding) =>
      untilChanged(
        () => roles.length,
        () => constant([...select()]),
      );
    const own = (): string[] => roles.map((role) => role.fullName);
    const below = (role: Role): string[] => role.dependencies.flatMap((each) => [...below(each), each.fullName]);
    return {
      role_names: names(own),
      ansible_play_role_names: names(own),
      ansible_dependent_role_names: names(() => new Set(roles.flatMap(below))),
      ansible_role_names: names(() => new Set([...roles.flatMap(below), ...own()])),
    };
  }

  private stack(layers: readonly Layer[]): Layer {
    return new FixedStack([...layers], this.services.variables.behaviour);
  }

  private stackIfAny(layers: readonly Layer[]): Layer | undefined {
    return layers.length > 1 ? this.stack(layers) : layers[0];
  }
}

function defaultsOf(role: Role): Bindings[] {
  return [...role.dependencies.flatMap(defaultsOf), ...role.defaults];
}

function exportsOf(role: Role): Bindings[] {
  return [...role.dependencies.flatMap(exportsOf), ...role.vars];
}

function roleMagic(role: Role, parents: readonly Role[]): Layer {
  const magic = new Map([
    ['role_name', constant(role.name)],
    ['role_path', constant(role.path)],
    ['role_uuid', constant(randomUUID())],
    ['ansible_role_name', constant(role.fullName)],
    ['ansible_collection_name', constant(role.collection ?? null)],
  ]);
  if (parents.length === 0) return magic;
  return magic
    .set('ansible_parent_role_names', constant(parents.map((each) => each.fullName)))
    .set('ansible_parent_role_paths', constant(parents.map((each) => each.path)));
}
