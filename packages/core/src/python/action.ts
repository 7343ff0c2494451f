import { readFileSync } from 'node:fs';
import type { ConnectionSettings } from '../connection/settings.ts';
import { UnderstudyError } from '../errors/error.ts';
import type { Controller } from '../module/controller.ts';
import type { Module, ModuleContext } from '../module/define.ts';
import { taskAccessOf } from '../module/task-access.ts';
import { evenInCheckMode } from '../module/watch-changes.ts';
import { settle } from '../template/runtime/values.ts';
import { toDict } from '../values/data.ts';
import { toStr } from '../values/repr.ts';
import { truthy } from '../values/truth.ts';
import { type Dict, isDict, type Value } from '../values/value.ts';
import { dictOf, textsOf } from './answers/arguments.ts';
import { hostAnswers } from './answers/host.ts';
import { moduleAnswers } from './answers/modules.ts';
import { projectAnswers } from './answers/project.ts';
import { templateAnswers } from './answers/templates.ts';
import type { Caller, Failure } from './exchange.ts';
import type { BridgeServices } from './services.ts';
import { sealed, unsealed } from './wire.ts';

type Request = (action: string, args: readonly Value[], caller: Caller) => Promise<Value>;

const TAKES_FREE_FORM = /(^|\.)(command|shell|raw|script|win_command|win_shell)$/;
const TRANSPORTS: Readonly<Record<string, string>> = {
  docker: 'community.docker.docker',
  podman: 'containers.podman.podman',
};

/** An action plugin as a module. Python starts only when it runs. */
export function actionModule(file: string, name: string, services: BridgeServices, request: Request): Module {
  return {
    name,
    summary: `Runs ${file} on the controller.`,
    // It checks its own arguments, and decides for itself what to do in check mode.
    parameters: { properties: TAKES_FREE_FORM.test(name) ? { _raw_params: {} } : {}, additionalProperties: true },
    supportsCheckMode: true,
    // Nothing holds its own code, or the commands that it sends, to check mode.
    plan: 'never',
    oncePerBatch: /^\s*BYPASS_HOST_LOOP\s*=\s*True\b/m.test(readFileSync(file, 'utf8')),
    async run(context) {
      const connection = await context.controller.connection();
      const args = [file, name, taskFields(context), connectionFields(connection, context)];
      const caller = callerFor(`The action '${name}' (${file})`, context, connection, services);
      const reply = await request('action', args, caller).catch((error) => Promise.reject(asFinal(error)));
      return resultOf(dictOf(settle(unsealed(reply))), context.controller);
    },
  };
}

function callerFor(
  subject: string,
  context: ModuleContext,
  connection: ConnectionSettings,
  services: BridgeServices,
): Caller {
  const { templar, scope } = taskAccessOf(context.controller);
  return {
    subject,
    signal: context.signal,
    answers: {
      ...projectAnswers(services),
      ...templateAnswers(templar, scope, services.era.dialect),
      ...hostAnswers({ ...context, host: evenInCheckMode(context.host) }, connection),
      ...moduleAnswers(context, services.modules),
    },
    errorFor,
  };
}

/** Playbooks test the text of an error that an action raises on purpose, so nothing is added to it. */
function errorFor({ kind, error }: Failure): UnderstudyError | undefined {
  if (kind === 'unreachable') return new UnderstudyError('unreachable', error);
  return kind === 'deliberate' ? new UnderstudyError('task-aborted', error) : undefined;
}

/** As in Ansible, an exception is no result, so `failed_when` cannot excuse it. */
function asFinal(error: unknown): unknown {
  const isResult = error instanceof UnderstudyError && ['template', 'undefined', 'failed'].includes(error.code);
  return isResult && error.subcode !== 'timeout' ? new UnderstudyError('task-aborted', error.message, error) : error;
}

function taskFields({ args, controller, checkMode, diffMode }: ModuleContext): Dict {
  const task = taskAccessOf(controller);
  // From 2.19, what a template gave is never rendered again.
  const mayRender = (name: Value): boolean => task.isTrusted(toStr(name)) && !controller.dialect.defersErrors;
  const given = Array.from(args, ([name, value]) => [name, mayRender(name) ? value : sealed(value)] as const);
  const settled = toDict({
    check_mode: checkMode,
    diff: diffMode,
    no_log: controller.noLog,
    delegate_to: controller.delegate ?? null,
  });
  const fields = task.describe();
  const keywords = new Map([...dictOf(fields.get('keywords')), ...dictOf(sealed(settled))]);
  return fields.set('args', new Map(given)).set('keywords', keywords);
}

/** By the names that Ansible's PlayContext has for them. */
function connectionFields(connection: ConnectionSettings, { checkMode, diffMode, controller }: ModuleContext): Value {
  const { become } = connection;
  const fields = {
    connection: TRANSPORTS[connection.type] ?? connection.type,
    remote_addr: connection.address,
    port: connection.port,
    remote_user: connection.user,
    connection_user: connection.user,
    password: connection.password,
    private_key_file: connection.privateKeyFile,
    timeout: connection.timeout,
    host_key_checking: connection.hostKeyChecking,
    ssh_executable: connection.sshExecutable,
    executable: connection.shellExecutable,
    remote_tmp: connection.remoteTmp,
    become: become !== undefined,
    become_method: become?.method,
    become_user: become?.user,
    become_pass: become?.password,
    become_exe: become?.executable,
    become_flags: become?.flags,
    check_mode: checkMode,
    diff: diffMode,
    no_log: controller.noLog,
  };
  return sealed(new Map(Object.entries(fields).map(([name, value]) => [name, value ?? null])));
}

function resultOf(reply: Dict, controller: Controller): Dict {
  const result = dictOf(reply.get('result'));
  const isBare = [...result.keys()].every((key) => key === 'failed' || key === 'msg');
  if (reply.get('ends') === true && isBare) throw new UnderstudyError('task-aborted', toStr(result.get('msg') ?? ''));
  askForEffects(result, controller);
  return result;
}

/** An action asks for hosts, groups and statistics through keys of its result. */
function askForEffects(result: Dict, controller: Controller): void {
  const [host, group, stats] = ['add_host', 'add_group', 'ansible_stats'].map((key) => result.get(key));
  const changes = [];
  if (isDict(host)) {
    const variables = dictOf(host.get('host_vars') ?? new Map());
    changes.push(controller.addHost(toStr(host.get('host_name') ?? ''), textsOf(host.get('groups')), variables));
  }
  if (group) changes.push(controller.addToGroup(toStr(group), textsOf(result.get('parent_groups') ?? ['all'])));
  if (changes.includes(true)) result.set('changed', true);
  if (isDict(stats)) {
    const [perHost = true, aggregate = true] = ['per_host', 'aggregate'].map((key) => truthy(stats.get(key) ?? true));
    controller.setStats(dictOf(stats.get('data') ?? new Map()), { perHost, aggregate });
  }
}
