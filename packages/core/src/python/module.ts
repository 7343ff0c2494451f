import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { CommandResult, Host } from '../connection/host.ts';
import type { Controller } from '../module/controller.ts';
import type { Module, ModuleContext } from '../module/define.ts';
import { ModuleFailure } from '../module/result.ts';
import { evenInCheckMode } from '../module/watch-changes.ts';
import { toDict } from '../values/data.ts';
import { toJson } from '../values/json.ts';
import { toStr } from '../values/repr.ts';
import { shellQuote } from '../values/shlex.ts';
import { decodeText, encodeText } from '../values/text.ts';
import { type Dict, isDict } from '../values/value.ts';
import { PythonProgram, startProgram } from './host-python.ts';
import { interpreterFor, shebangOf } from './interpreter.ts';
import { readResult } from './module-output.ts';
import type { BridgeServices } from './services.ts';
import { bundleModule } from './sources.ts';

type Launcher = (args: Dict, context: ModuleContext) => Promise<CommandResult>;

const COMMON_MARK = '#<<INCLUDE_ANSIBLE_MODULE_COMMON>>';
const ARGUMENTS_MARK = '<<INCLUDE_ANSIBLE_MODULE_JSON_ARGS>>';
const IMPORTS_UTILS =
  /(?:from|import) +(?:ansible|ansible_collections\.\w+\.\w+\.plugins)\.module_utils|from +\.{2,}module_utils/;

/** A module that runs on the host: one on `AnsibleModule`, or a script or binary in any language. */
export function loadHostModule(
  file: string,
  name: string,
  services: BridgeServices,
  onRun: (taskTitle: string) => void,
): Module {
  const bytes = readFileSync(file);
  const launch = launcherFor(file, bytes, services);
  return {
    name,
    summary: `Runs ${file} on the host.`,
    // It checks its own arguments, and decides for itself what to do in check mode.
    parameters: { properties: {}, additionalProperties: true },
    supportsCheckMode: true,
    // Only `AnsibleModule` stops a module that has not said that it keeps to check mode.
    plan: isOnAnsibleModule(bytes) ? 'dry run' : 'never',
    async run(context) {
      const { controller, args } = context;
      onRun(controller.taskTitle);
      const given = new Map([...args, ...(await internalArguments(name, context, services))]);
      const output = await launch(given, { ...context, host: evenInCheckMode(context.host) });
      const result = readResult(file, output, (text) => controller.warn(text));
      const deprecations = result.get('deprecations');
      for (const each of Array.isArray(deprecations) ? deprecations : [])
        services.deprecate(toStr(isDict(each) ? (each.get('msg') ?? '') : each));
      return result;
    },
  };
}

async function internalArguments(name: string, context: ModuleContext, { era }: BridgeServices): Promise<Dict> {
  return toDict({
    _ansible_check_mode: context.checkMode,
    _ansible_diff: context.diffMode,
    _ansible_no_log: context.controller.noLog,
    _ansible_debug: false,
    _ansible_verbosity: context.controller.verbosity,
    _ansible_version: era.version,
    _ansible_module_name: name,
    _ansible_shell_executable: '/bin/sh',
    _ansible_keep_remote_files: false,
    _ansible_remote_tmp: (await context.controller.connection()).remoteTmp,
  });
}

/** What a module is sure to import from Ansible or a collection, and will not get. The module is not run. */
export function unmetImport(file: string, services: BridgeServices): string | undefined {
  const source = sourceOnModuleUtils(decodeText(readFileSync(file)));
  return source && bundleModule(file, source, services).unmet;
}

function isOnAnsibleModule(bytes: Buffer): boolean {
  return !isBinary(bytes) && sourceOnModuleUtils(decodeText(bytes)) !== undefined;
}

function isBinary(bytes: Buffer): boolean {
  return bytes.subarray(0, 1024).includes(0);
}

/** Undefined for a script that stands alone. */
function sourceOnModuleUtils(text: string): string | undefined {
  const source = text.replace(COMMON_MARK, 'from ansible.module_utils.basic import *');
  return IMPORTS_UTILS.test(source) ? source : undefined;
}

function launcherFor(file: string, bytes: Buffer, services: BridgeServices): Launcher {
  if (isBinary(bytes)) return async (args, { host }) => runFiles(host, [], file, bytes, toJson(args));
  const text = decodeText(bytes);
  const source = sourceOnModuleUtils(text);
  if (source !== undefined) return pythonLauncher(file, source, services);
  return async (args, { host, controller }) => {
    const shebang = shebangOf(text);
    if (!shebang) throw new ModuleFailure(`module (${file}) is missing interpreter line`);
    const script = encodeText(text.replaceAll(ARGUMENTS_MARK, () => toJson(args)));
    const given = text.includes('WANT_JSON') ? toJson(args) : asAssignments(args);
    return runFiles(host, await interpreterFor(shebang, controller), file, script, given);
  };
}

function pythonLauncher(file: string, text: string, services: BridgeServices): Launcher {
  let program: PythonProgram | undefined;
  return async (args, { host, controller }) => {
    program ??= new PythonProgram(bundleModule(file, text, services));
    return program.run(host, await interpreterFor(shebangOf(text) ?? ['python'], controller), {
      arguments: toJson(toDict({ ANSIBLE_MODULE_ARGS: args })),
      openFiles: await openFilesLimit(controller),
    });
  };
}

async function openFilesLimit(controller: Controller): Promise<number> {
  const variable = await controller.connectionVariable('ansible_python_module_rlimit_nofile');
  const limit = toStr(variable ?? controller.setting('PYTHON_MODULE_RLIMIT_NOFILE') ?? 0);
  if (!/^\d+$/.test(limit)) throw new ModuleFailure(`python_module_rlimit_nofile must be a whole number: ${limit}`);
  return Number(limit);
}

async function runFiles(
  host: Host,
  interpreter: readonly string[],
  file: string,
  program: Buffer,
  args: string,
): Promise<CommandResult> {
  const folder = await host.scratch();
  const [programPath, argsPath] = [join(folder, `AnsiballZ_${basename(file)}`), join(folder, 'args')];
  await Promise.all([
    host.writeFile(programPath, program, { mode: 0o700 }),
    host.writeFile(argsPath, args, { mode: 0o600 }),
  ]);
  return startProgram(host, [...interpreter, programPath, argsPath]);
}

function asAssignments(args: Dict): string {
  return [...args].map(([key, value]) => `${toStr(key)}=${shellQuote(toStr(value))} `).join('');
}
