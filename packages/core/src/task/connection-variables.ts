import type { Settings } from '../config/settings.ts';
import type { Task } from '../playbook/model.ts';
import { type Binding, type Scope, ScopeDirectory, type Templar } from '../template/api.ts';
import { constant } from '../template/bindings.ts';
import type { Layer } from '../variables/layers.ts';

/** The variables that set each part of a connection. Of several, the first that is defined counts. */
export const NAMES = {
  connection: ['ansible_connection'],
  address: ['ansible_ssh_host', 'ansible_host'],
  port: ['ansible_ssh_port', 'ansible_port'],
  user: ['ansible_ssh_user', 'ansible_user'],
  privateKeyFile: ['ansible_ssh_private_key_file', 'ansible_private_key_file'],
} as const;

type Part = keyof typeof NAMES;

const PARTS = Object.keys(NAMES) as Part[];
const PART_OF: ReadonlyMap<string, Part> = new Map(
  PARTS.flatMap((part) => NAMES[part].map((name) => [name, part] as const)),
);

/** Below all other variables, a task sees how it would connect: `ansible_host` is defined even if nothing sets it. */
export class ConnectionVariables implements Layer {
  constructor(
    private readonly hostName: string,
    private readonly variables: Layer,
    private readonly task: Task,
    private readonly settings: Settings,
  ) {}

  get(name: string): Binding | undefined {
    const part = PART_OF.get(name);
    if (part === undefined) return undefined;
    return NAMES[part].map((alias) => this.variables.get(alias)).find(Boolean) ?? this.fallback(part);
  }

  keys(): Iterable<string> {
    return [...PART_OF.keys()].filter((name) => this.get(name));
  }

  private fallback(part: Part): Binding | undefined {
    if (part === 'address') return constant(this.hostName);
    const [keyword, setting] = FALLBACKS[part];
    const written = keyword && this.task.inherited.keywords.get(keyword)?.at(-1);
    const value = this.settings.get(setting);
    if (written) return { ...written, trusted: true };
    return value === undefined ? undefined : constant(value);
  }
}

const FALLBACKS = {
  connection: ['connection', 'DEFAULT_TRANSPORT'],
  port: ['port', 'DEFAULT_REMOTE_PORT'],
  user: ['remote_user', 'DEFAULT_REMOTE_USER'],
  privateKeyFile: [undefined, 'DEFAULT_PRIVATE_KEY_FILE'],
} as const;

/** For a delegated task, those variables describe the delegate. */
export async function delegateVariables(name: string, scope: Scope, templar: Templar): Promise<Layer> {
  const delegated = new ScopeDirectory(
    () => [name],
    (each) => (each === name ? scope : undefined),
  );
  const variables = new Map<string, Binding>([['ansible_delegated_vars', constant(delegated)]]);
  for (const part of PARTS) {
    const defined = NAMES[part].find((alias) => scope.lookup(alias));
    const binding =
      defined === undefined
        ? part === 'address'
          ? constant(name)
          : undefined
        : await templar.variable(defined, scope);
    if (binding) for (const alias of NAMES[part]) variables.set(alias, binding);
  }
  return variables;
}
