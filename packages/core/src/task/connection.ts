import { userInfo } from 'node:os';
import { expandPath } from '../config/paths.ts';
import type { BecomeSettings, ConnectionSettings } from '../connection/settings.ts';
import { UnderstudyError } from '../errors/error.ts';
import { coerce } from '../module/coerce.ts';
import type { KeywordName } from '../playbook/keywords.ts';
import { asList } from '../playbook/located.ts';
import type { Binding, Scope, Templar } from '../template/api.ts';
import { isTemplate, OMIT } from '../template/index.ts';
import { withoutBuiltinPrefix } from '../values/builtin-prefix.ts';
import { parseBoolean } from '../values/convert.ts';
import { toStr } from '../values/repr.ts';
import { shlexSplit } from '../values/shlex.ts';
import type { Value } from '../values/value.ts';
import { NAMES } from './connection-variables.ts';
import type { Target, TaskContext } from './context.ts';
import type { TaskServices } from './inputs.ts';
import { type KeywordReader, toNumber } from './keyword-reader.ts';

/** Other names for the connections that Understudy has. It refuses any other when it is used. */
const CONNECTION_TYPES: Readonly<Record<string, string>> = {
  smart: 'ssh',
  paramiko: 'ssh',
  paramiko_ssh: 'ssh',
  'community.docker.docker': 'docker',
  'containers.podman.podman': 'podman',
};

const KEYWORDS: readonly KeywordName[] = [
  'connection',
  'port',
  'remote_user',
  'become',
  'become_method',
  'become_user',
  'become_exe',
  'become_flags',
];

/** A loop's connection, where no template had a part in it, with the variables that were asked for. By its list of results. */
const loopConnections = new WeakMap<object, { settings: ConnectionSettings; names: readonly string[] }>();

/** How to reach the target. It takes some fifty variables, so a loop works it out anew only if its items may differ. */
export async function resolveConnection(context: TaskContext, target: Target): Promise<ConnectionSettings> {
  const { inputs, own, delegate, scope, loop } = context;
  const key = !delegate && target.scope === scope ? loop?.earlierResults : undefined;
  const shared = key && loopConnections.get(key);
  if (shared && !shared.names.some((name) => own.has(name))) return shared.settings;

  const variables = new TargetVariables(target.scope, inputs.services.templar);
  const settings = await readSettings(context, target, variables);
  const written = KEYWORDS.flatMap((keyword) => inputs.task.inherited.keywords.get(keyword) ?? []);
  if (key && [...variables.found, ...written].every(({ value }) => isLiteral(value)))
    loopConnections.set(key, { settings, names: variables.asked });
  return settings;
}

function isLiteral(value: Value): boolean {
  return typeof value === 'string' ? !isTemplate(value) : typeof value !== 'object';
}

/** The target's variables beat the task's keywords, which beat flags and settings. */
async function readSettings(
  { inputs: { services }, keywords }: TaskContext,
  target: Target,
  variables: TargetVariables,
): Promise<ConnectionSettings> {
  const { settings } = services;
  const written =
    (await variables.text(...NAMES.connection)) ??
    (await keywords.string('connection')) ??
    settings.get('DEFAULT_TRANSPORT');
  const type = CONNECTION_TYPES[written] ?? withoutBuiltinPrefix(written);
  const user =
    (await variables.text(`ansible_${type}_user`, ...NAMES.user)) ??
    (await keywords.string('remote_user')) ??
    settings.get('DEFAULT_REMOTE_USER');
  const key = (await variables.text(...NAMES.privateKeyFile)) ?? settings.get('DEFAULT_PRIVATE_KEY_FILE');
  const sshArguments = [
    (await variables.text('ansible_ssh_args')) ?? settings.get('SSH_ARGS'),
    (await variables.text('ansible_ssh_common_args')) ?? settings.get('SSH_COMMON_ARGS'),
    (await variables.text('ansible_ssh_extra_args')) ?? settings.get('SSH_EXTRA_ARGS'),
  ].map(words);
  const become = await resolveBecome(services, keywords, variables);
  const isSameUser =
    become?.user === (type === 'local' ? userInfo().username : user) && !settings.get('BECOME_ALLOW_SAME_USER');
  return {
    type,
    address: (await variables.text(`ansible_${type}_host`, ...NAMES.address)) ?? target.name,
    port:
      (await variables.number(...NAMES.port)) ?? (await keywords.number('port')) ?? settings.get('DEFAULT_REMOTE_PORT'),
    user: user || undefined,
    password:
      (await variables.text('ansible_ssh_password', 'ansible_ssh_pass', 'ansible_password')) ??
      services.options.connectionPassword,
    privateKeyFile: key ? expandPath(key, settings) : undefined,
    hostKeyChecking:
      (await variables.boolean('ansible_ssh_host_key_checking', 'ansible_host_key_checking')) ??
      settings.get('HOST_KEY_CHECKING'),
    timeout: (await variables.number('ansible_ssh_timeout', 'ansible_timeout')) ?? settings.get('DEFAULT_TIMEOUT'),
    retries: (await variables.number('ansible_ssh_retries')) ?? settings.get('SSH_RETRIES'),
    sshExecutable: (await variables.text('ansible_ssh_executable')) ?? settings.get('SSH_EXECUTABLE'),
    sshArguments: sshArguments.flat(),
    leadingSshArguments: sshArguments[0]?.length,
    containerArguments: words(
      (await variables.text(`ansible_${type === 'podman' ? type : 'docker'}_extra_args`)) ?? '',
    ),
    remoteTmp: (await variables.text('ansible_remote_tmp')) ?? settings.get('REMOTE_TMP'),
    systemTmpdirs: (await variables.list('ansible_system_tmpdirs')) ?? settings.get('SYSTEM_TMPDIRS'),
    shellExecutable: (await variables.text('ansible_shell_executable')) ?? settings.get('DEFAULT_EXECUTABLE'),
    become: isSameUser ? undefined : become,
  };
}

async function resolveBecome(
  { settings, options }: TaskServices,
  keywords: KeywordReader,
  variables: TargetVariables,
): Promise<BecomeSettings | undefined> {
  if (
    !(
      (await variables.boolean('ansible_become')) ??
      (await keywords.boolean('become')) ??
      settings.get('DEFAULT_BECOME')
    )
  )
    return undefined;
  const written =
    (await variables.text('ansible_become_method')) ??
    (await keywords.string('become_method')) ??
    settings.get('DEFAULT_BECOME_METHOD');
  const method = withoutBuiltinPrefix(written).replace(/^community\.general\./, '');
  const variable = (part: string): Promise<string | undefined> | undefined =>
    variables.text(`ansible_${method}_${part}`, `ansible_become_${part}`);
  return {
    method,
    user: (await variable('user')) ?? (await keywords.string('become_user')) ?? settings.get('DEFAULT_BECOME_USER'),
    password:
      (await variable('pass')) ??
      (await variable('password')) ??
      options.becomePassword ??
      settings.get('BECOME_PASSWORD'),
    executable: (await variable('exe')) ?? (await keywords.string('become_exe')) ?? settings.get('DEFAULT_BECOME_EXE'),
    flags: (await variable('flags')) ?? (await keywords.string('become_flags')) ?? settings.get('DEFAULT_BECOME_FLAGS'),
    perTask: settings.get('UNDERSTUDY_SUDO_PER_TASK'),
  };
}

function words(text: string): string[] {
  return text === '' ? [] : shlexSplit(text);
}

/** Reads the first of several variables that is defined. Most are not, and then cost no promise. */
class TargetVariables {
  readonly asked: string[] = [];
  readonly found: Binding[] = [];

  constructor(
    private readonly scope: Scope,
    private readonly templar: Templar,
  ) {}

  text(...names: string[]): Promise<string | undefined> | undefined {
    return this.read(names, 'text', toStr);
  }

  list(...names: string[]): Promise<string[] | undefined> | undefined {
    return this.read(names, 'a list', (value) => asList(coerce(value, 'array')).map((each) => toStr(each).trim()));
  }

  number(...names: string[]): Promise<number | undefined> | undefined {
    return this.read(names, 'a number', (value) => toNumber(toStr(value)));
  }

  boolean(...names: string[]): Promise<boolean | undefined> | undefined {
    return this.read(names, 'a boolean', (value) => parseBoolean(toStr(value)));
  }

  private read<T>(
    names: string[],
    kind: string,
    convert: (value: Value) => T | undefined,
  ): Promise<T | undefined> | undefined {
    this.asked.push(...names);
    const name = names.find((each) => this.scope.lookup(each));
    const binding = name && this.scope.lookup(name);
    if (!binding) return undefined;
    this.found.push(binding);
    return Promise.resolve(this.templar.variable(name, this.scope)).then((rendered) => {
      const value = rendered?.value ?? OMIT;
      const converted = value === OMIT ? undefined : convert(value);
      if (converted !== undefined || value === OMIT || value === '') return converted;
      throw new UnderstudyError('bad-task', `${name} must be ${kind}, not '${toStr(value)}'`, {
        origin: binding.origin,
      });
    });
  }
}
