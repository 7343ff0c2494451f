import { openProject } from '../engine/adhoc.ts';
import type { ProjectOptions } from '../engine/options.ts';
import { preparePlay } from '../engine/prepare-play.ts';
import type { Project } from '../engine/project.ts';
import { openForPlaybooks } from '../engine/run-playbooks.ts';
import { UnderstudyError } from '../errors/error.ts';
import type { Origin } from '../errors/origin.ts';
import { suggest } from '../errors/suggest.ts';
import type { InventoryHost } from '../inventory/inventory.ts';
import { PlayVariables } from '../playbook/play-variables.ts';
import { loadPlaybook } from '../playbook/playbook.ts';
import type { Binding, Scope } from '../template/api.ts';
import { NO_BINDINGS } from '../template/bindings.ts';
import type { Value } from '../values/value.ts';
import { type Layer, Stack } from '../variables/layers.ts';
import { NamedStack } from '../variables/precedence.ts';

export interface Definition {
  /** Its level in the order of precedence, such as `roleDefaults`. */
  readonly layer: string;
  /** As it is written. */
  readonly value: Value;
  readonly origin: Origin | undefined;
}

export interface VariableExplanation {
  readonly name: string;
  /** Undefined if it cannot be rendered without a run; `problem` then says why. */
  readonly value: Value | undefined;
  readonly problem: string | undefined;
  /** The one that wins, then those that it beat. */
  readonly definitions: readonly Definition[];
  /** Every variable that its render read, directly or through another, with the definition that won. */
  readonly builtFrom: readonly { readonly name: string; readonly definition: Definition | undefined }[];
}

/** Where a host's variable comes from: in the inventory or, given a playbook, in the host's play that has the most definitions of it. */
export async function explainVariable(
  hostName: string,
  name: string,
  playbook: string | undefined,
  options: ProjectOptions,
): Promise<VariableExplanation> {
  const project = await (playbook === undefined ? openProject(options) : openForPlaybooks([playbook], options));
  const host = project.inventory.find(hostName);
  if (!host)
    throw new UnderstudyError('host-not-found', `The inventory has no host '${hostName}'`, {
      hint: suggest(hostName, project.inventory.hosts.keys()),
    });

  const scopes = playbook === undefined ? [project.variables.scope(host)] : await playScopes(project, playbook, host);
  const [scope] = scopes
    .filter((each) => each.lookup(name))
    .sort((a, b) => definitionsOf(name, b).length - definitionsOf(name, a).length);
  if (!scope) {
    const hint =
      suggest(
        name,
        scopes.flatMap((each) => [...each.names()]),
      ) ?? (playbook ? undefined : 'With --playbook, the variables of plays and roles count too.');
    throw new UnderstudyError('variable-not-found', `'${name}' is not defined for ${hostName}`, { hint });
  }
  const { value, problem, reads } = await renderWatching(project, name, scope);
  const builtFrom = [...reads]
    .filter((each) => each !== name)
    .map((each) => ({ name: each, definition: definitionsOf(each, scope)[0] }));
  return { name, value, problem, definitions: definitionsOf(name, scope), builtFrom };
}

async function playScopes(project: Project, playbook: string, host: InventoryHost): Promise<Stack[]> {
  const scopes: Stack[] = [];
  for (const play of (await loadPlaybook(playbook, project)).plays) {
    if (!(await preparePlay(project, play, NO_BINDINGS)).hosts.includes(host)) continue;
    scopes.push(await new PlayVariables(project, play, play.vars, play).scope(host, play.inherited));
  }
  return scopes;
}

async function renderWatching(
  { templar }: Project,
  name: string,
  scope: Scope,
): Promise<Pick<VariableExplanation, 'value' | 'problem'> & { reads: Set<string> }> {
  const reads = new Set<string>();
  const watched: Scope = { names: () => scope.names(), lookup: (each) => reads.add(each) && scope.lookup(each) };
  try {
    return { value: (await templar.variable(name, watched))?.value, problem: undefined, reads };
  } catch (error) {
    if (!(error instanceof UnderstudyError)) throw error;
    return { value: undefined, problem: error.message, reads };
  }
}

function definitionsOf(name: string, scope: Stack): Definition[] {
  const found = new Map<Binding, Definition>();
  const visit = (layer: Layer, label: string): void => {
    const binding = layer instanceof Stack ? undefined : layer.get(name);
    if (binding && !found.has(binding))
      found.set(binding, { layer: label, value: binding.value, origin: binding.origin });
    if (!(layer instanceof Stack)) return;
    for (const [index, inner] of [...layer.layers.entries()].reverse())
      visit(inner, (layer instanceof NamedStack && layer.labels[index]) || label);
  };
  visit(scope, '');
  return [...found.values()];
}
