import { type Binding, type Scope, ScopeDirectory } from '../../template/api.ts';
import { constant } from '../../template/bindings.ts';
import type { TaskInfo } from '../events.ts';
import type { Project } from '../project.ts';

/** Gives a task a `hostvars` that warns when it reads what a host of another slice has not got here: its facts and results. */
export function watchOtherSlices(project: Project, scope: Scope, own: Map<string, Binding>, { title }: TaskInfo): void {
  const hostvars = scope.lookup('hostvars')?.value;
  if (!(hostvars instanceof ScopeDirectory)) return;
  const watched = (other: Scope): Scope => ({
    names: () => other.names(),
    lookup(name) {
      const binding = other.lookup(name);
      if (!binding?.trusted)
        project.hosts.warnOfSlices(
          `The task '${title}' reads facts or results of a host in another slice, which this run does not gather`,
        );
      return binding;
    },
  });
  const scopeOf = (host: string): Scope | undefined => {
    const other = hostvars.scopeOf(host);
    return other && project.hosts.inOtherSlices.has(host) ? watched(other) : other;
  };
  own.set('hostvars', constant(new ScopeDirectory(hostvars.names, scopeOf)));
}
