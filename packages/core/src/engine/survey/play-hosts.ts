import type { InventoryHost } from '../../inventory/inventory.ts';
import type { PlaybookServices } from '../../playbook/context.ts';
import { entriesOf } from '../../playbook/inherited.ts';
import { asList } from '../../playbook/located.ts';
import type { Play } from '../../playbook/model.ts';
import { PlayVariables } from '../../playbook/play-variables.ts';
import { type Bindings, withValues } from '../../template/bindings.ts';
import { toStr } from '../../values/repr.ts';
import { HostSelection } from '../host-selection.ts';
import type { Project } from '../project.ts';
import { ifPossible, NO_HOSTVARS } from './services.ts';

const LOOPBACK = /^(localhost|127\.[\d.]+|::1)$/;

/** A play's `hosts`, as it is written. */
export function patternsOf(play: Play): string[] {
  return entriesOf(play.keywords, 'hosts').map(({ value }) => toStr(value));
}

/** The hosts that a play would have if it ran now. Undefined if its pattern cannot be rendered yet. */
export function hostsOfPlay(
  play: Play,
  project: Project,
  services: PlaybookServices,
): Promise<InventoryHost[] | undefined> {
  return ifPossible(async () => {
    services.variables.usePlaybookFolder(play.folder);
    const scope = await new PlayVariables(services, play, play.vars, play).scope(undefined, play.inherited);
    const { value } = await services.templar.render(patternsOf(play), withValues(scope, NO_HOSTVARS));
    const quiet = new HostSelection(project.inventory, project.options, () => {});
    return quiet.matching(asList(value).flatMap(asList).map(toStr));
  });
}

/** Whether one of the hosts may be the controller itself. `variables` are all that the play and the inventory define. */
export function mayBeLocal(hosts: readonly InventoryHost[], variables: readonly Bindings[], project: Project): boolean {
  const valuesOf = (name: string): string[] =>
    [...variables, project.extraVars].flatMap((layer) => layer.get(name) ?? []).map(({ value }) => toStr(value));
  const connections = [project.settings.get('DEFAULT_TRANSPORT'), ...valuesOf('ansible_connection')];
  const addresses = [...hosts.map(({ name }) => name), ...valuesOf('ansible_host')];
  return connections.some((each) => /local|\{/.test(each)) || addresses.some((each) => LOOPBACK.test(each));
}
