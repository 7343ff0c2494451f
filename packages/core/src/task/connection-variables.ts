import type { Settings } from '../config/settings.ts';
import type { KeywordName } from '../playbook/keywords.ts';
import type { Task } from '../playbook/model.ts';
import type { Binding } from '../template/api.ts';
import { constant } from '../template/bindings.ts';
import type { Layer } from '../variables/layers.ts';

/** The variables that set each part of a connection. Of several, the first that is defined counts. */
export const NAMES = {
  connection: ['ansible_connection'],
  address: ['ansible_ssh_host', 'ansible_host'],
  port: ['ansible_ssh_port', 'ansible_port'],
  user: ['ansible_ssh_user', 'ansible_user'],
  password: ['ansible_ssh_pass', 'ansible_password'],
  privateKeyFile: ['ansible_ssh_private_key_file', 'ansible_private_key_file'],
  timeout: ['ansible_ssh_timeout', 'ansible_timeout'],
  shell: ['ansible_shell_executable'],
  sshProgram: ['ansible_ssh_executable'],
  sshCommonArguments: ['ansible_ssh_common_args'],
  sshExtraArguments: ['ansible_ssh_extra_args'],
  pipelining: ['ansible_ssh_pipelining', 'ansible_pipelining'],
  compression: ['ansible_module_compression'],
} as const;

type Part = keyof typeof NAMES;

/** What each part is if no variable sets it. */
const FALLBACKS: { readonly [Each in Part]?: { readonly keyword?: KeywordName; readonly setting: string } } = {
  connection: { keyword: 'connection', setting: 'DEFAULT_TRANSPORT' },
  port: { setting: 'DEFAULT_REMOTE_PORT' },
  user: { keyword: 'remote_user', setting: 'DEFAULT_REMOTE_USER' },
  privateKeyFile: { setting: 'DEFAULT_PRIVATE_KEY_FILE' },
  timeout: { setting: 'DEFAULT_TIMEOUT' },
  shell: { setting: 'DEFAULT_EXECUTABLE' },
  pipelining: { setting: 'ANSIBLE_PIPELINING' },
  compression: { setting: 'DEFAULT_MODULE_COMPRESSION' },
};

const PART_OF: ReadonlyMap<string, Part> = new Map(
  (Object.keys(NAMES) as Part[]).flatMap((part) => NAMES[part].map((name) => [name, part] as const)),
);

export interface ConnectedHost {
  readonly name: string;
  readonly variables: Layer;
  readonly isDelegate: boolean;
}

/** Below all other variables, a task sees how it would connect: `ansible_host` is defined even if nothing sets it. */
export class ConnectionVariables implements Layer {
  constructor(
    private readonly host: ConnectedHost,
    private readonly task: Task,
    private readonly settings: Settings,
  ) {}

  get(name: string): Binding | undefined {
    const part = PART_OF.get(name);
    if (part === undefined) return undefined;
    return NAMES[part].map((alias) => this.host.variables.get(alias)).find(Boolean) ?? this.fallback(part);
  }

  keys(): Iterable<string> {
    return [...PART_OF.keys()].filter((name) => this.get(name));
  }

  private fallback(part: Part): Binding | undefined {
    if (part === 'address') return constant(this.host.name);
    const { keyword, setting } = FALLBACKS[part] ?? {};
    // Ansible shows a delegate's connection, and any port, as if the task had no keyword for it.
    const applies = keyword && !(this.host.isDelegate && part === 'connection');
    const written = applies ? this.task.inherited.keywords.get(keyword)?.at(-1) : undefined;
    if (written) return { ...written, trusted: true };
    const value = setting === undefined ? undefined : this.settings.lookup(setting);
    return value === undefined || value === null ? undefined : constant(value);
  }
}
