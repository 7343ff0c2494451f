import type { Binding } from '../template/api.ts';
import { untrusted } from '../template/bindings.ts';
import { toStr } from '../values/repr.ts';
import type { Dict } from '../values/value.ts';
import type { Layer } from './layers.ts';

/** Names that steer a connection or the engine. A host must not be able to set them by returning a fact. */
const RESERVED = new RegExp(
  [
    '^ansible_(ssh|local|paramiko|winrm|psrp|docker|podman|become|sudo|su)_',
    '^ansible_.*_interpreter$',
    '^ansible_(connection|host|port|user|password|private_key_file|become|timeout|pipelining|host_key_checking)$',
    '^ansible_(shell_type|shell_executable|remote_tmp|system_tmpdirs|async_dir|rsync_path|playbook_python|facts)$',
    '^(add_host|add_group)$',
  ].join('|'),
);
const HARMLESS = /^ansible_ssh_host_key_|^ansible_(docker|podman)_(gwbridge|bridge)$/;

export function isReservedFact(name: string): boolean {
  return RESERVED.test(name) && !HARMLESS.test(name);
}

/** A host's facts as variables: together in `ansible_facts` and, unless that is turned off, each by its own name. */
export class Facts implements Layer {
  private readonly byName = new Map<string, Binding>();
  private together: Binding | undefined;

  constructor(
    /** With the names that modules return, which is how the cache holds them too. */
    readonly values: Dict,
    private readonly injected: boolean,
  ) {
    this.update(values);
  }

  update(facts: Dict): void {
    for (const [key, value] of facts) {
      const name = toStr(key);
      this.values.set(key, value);
      if ((this.injected || name === 'ansible_local') && !isReservedFact(name)) this.byName.set(name, untrusted(value));
    }
    this.together = undefined;
  }

  clear(): void {
    this.values.clear();
    this.byName.clear();
    this.together = undefined;
  }

  get(name: string): Binding | undefined {
    if (name !== 'ansible_facts') return this.byName.get(name);
    this.together ??= untrusted(withoutPrefixes(this.values));
    return this.together;
  }

  keys(): Iterable<string> {
    return ['ansible_facts', ...this.byName.keys()];
  }
}

/** Facts as `ansible_facts` names them. */
export function withoutPrefixes(facts: Dict): Dict {
  const shorten = (name: string): string => (name === 'ansible_local' ? name : name.replace(/^ansible_/, ''));
  return new Map([...facts].map(([name, value]) => [shorten(toStr(name)), value]));
}
