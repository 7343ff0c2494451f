import type { TaskInfo } from '../task/events.ts';
import { type Scope, ScopeDirectory } from '../template/api.ts';
import { constant } from '../template/bindings.ts';
import type { Stack } from '../variables/layers.ts';
import type { HostSelection } from './host-selection.ts';

/** Gives a task a `hostvars` that warns when it reads what a host of another slice has not got here: its facts and results. */
export function watchOtherSlices(hosts: HostSelection, variables: Stack, { title }: TaskInfo): Stack {
  const hostvars = hosts.inOtherSlices.size > 0 ? variables.lookup('hostvars')?.value : undefined;
  if (!(hostvars instanceof ScopeDirectory)) return variables;
  const watched = (other: Scope): Scope => ({
    names: () => other.names(),
    lookup(name) {
      const binding = other.lookup(name);
      if (!binding?.trusted)
        hosts.warnOfSlices(
          `The task '${title}' reads facts or results of a host in another slice, which this run does not gather`,
        );
      return binding;
    },
  });
  const scopeOf = (host: string): Scope | undefined => {
    const other = hostvars.scopeOf(host);
    return other && hosts.inOtherSlices.has(host) ? watched(other) : other;
  };
  return variables.with(new Map([['hostvars', constant(new ScopeDirectory(hostvars.names, scopeOf))]]));
}
