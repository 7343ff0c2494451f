import {
  type CommandResult,
  evenInCheckMode,
  type Host,
  isDict,
  loadYaml,
  type ModuleContext,
  ModuleFailure,
  type ParamsOf,
  parseBoolean,
  shellQuote,
  toJson,
  type Value,
} from '@understudy/core';
import { runTool } from '../../shared/commands.ts';
import { parameterReader } from '../api/access.ts';
import { CLUSTER_PARAMETERS } from '../api/parameters.ts';
import { textAt } from '../fields.ts';

export const BINARY_PATH = {
  type: 'string',
  format: 'path',
  description: 'The helm program, if it is not on PATH.',
} as const;

export const HELM_PARAMETERS = {
  ...CLUSTER_PARAMETERS,
  kubeconfig: { ...CLUSTER_PARAMETERS.kubeconfig, aliases: ['kubeconfig_path'] },
  context: { ...CLUSTER_PARAMETERS.context, aliases: ['kube_context'] },
  binary_path: BINARY_PATH,
} as const;

export const INSECURE_SKIP_TLS_VERIFY = {
  type: 'boolean',
  default: false,
  aliases: ['skip_tls_certs_check'],
  description: "Do not check the chart repository's certificate.",
} as const;

/** What the modules that show a command's outcome return. */
export const COMMAND_RETURNS = {
  command: 'The command.',
  stdout: 'What it printed.',
  stderr: 'Its warnings.',
} as const;

type Params = ParamsOf<{ properties: typeof HELM_PARAMETERS }>;

/** What a task reports of the command that it ran. */
export type Ran = { readonly command: string; readonly stdout: string; readonly stderr: string };

/** The host's helm, aimed at the task's cluster. Secrets reach it through its environment and its input. */
export class Helm {
  private constructor(
    private readonly host: Host,
    private readonly program: string,
    private readonly environment: Readonly<Record<string, string>>,
  ) {}

  static async open({ host, params }: ModuleContext<Params>, namespace?: string): Promise<Helm> {
    const given = parameterReader(params, (await host.identity()).environment);
    const variables = {
      KUBECONFIG: await kubeconfigPath(host, given('kubeconfig')),
      HELM_NAMESPACE: namespace,
      HELM_KUBECONTEXT: textAt(given('context')),
      HELM_KUBEAPISERVER: textAt(given('host')),
      HELM_KUBETOKEN: textAt(given('api_key')),
      HELM_KUBECAFILE: textAt(given('ca_cert')),
      HELM_KUBEINSECURE_SKIP_TLS_VERIFY: parseBoolean(given('validate_certs')) === false ? 'true' : undefined,
    };
    const set = Object.entries(variables).flatMap(([name, value]) => (value ? [[name, value]] : []));
    return new Helm(host, params.binary_path ?? 'helm', Object.fromEntries(set));
  }

  /** For work that needs no cluster. */
  static offline({ host, params }: ModuleContext<Pick<Params, 'binary_path'>>): Helm {
    return new Helm(host, params.binary_path ?? 'helm', {});
  }

  /** The report of a command that was not run. */
  unrunReport(args: readonly string[]): Ran {
    return { command: [this.program, ...args].map(shellQuote).join(' '), stdout: '', stderr: '' };
  }

  attempt(args: readonly string[], stdin?: string): Promise<CommandResult> {
    return runTool(evenInCheckMode(this.host), [this.program, ...args], { environment: this.environment, stdin });
  }

  /** The report of a command, with its exit code, whatever that is. */
  async report(args: readonly string[]): Promise<Ran & CommandResult> {
    return { ...this.unrunReport(args), ...(await this.attempt(args)) };
  }

  /** Likewise, but in check mode the command is not run, and counts as a success. */
  async reportUnless(checkMode: boolean, args: readonly string[]): Promise<Ran & CommandResult> {
    return checkMode ? { ...this.unrunReport(args), rc: 0 } : this.report(args);
  }

  async run(args: readonly string[], stdin?: string): Promise<Ran> {
    return this.checked(args, await this.attempt(args, stdin));
  }

  checked(args: readonly string[], { rc, stdout, stderr }: CommandResult): Ran {
    const ran = { ...this.unrunReport(args), stdout, stderr };
    if (rc === 0) return ran;
    throw new ModuleFailure(
      `Failure when executing Helm command. Exited ${rc}.\nstdout: ${stdout}\nstderr: ${stderr}`,
      ran,
    );
  }

  /** The YAML that a command prints. */
  async read(args: readonly string[]): Promise<Value> {
    return loadYaml((await this.run(args)).stdout, { file: `helm ${args[0]}`, plain: true });
  }
}

/** The short failure of the modules that show a command's outcome. */
export function commandFailure(
  report: Ran & CommandResult,
  message = 'Failure when executing Helm command.',
): ModuleFailure {
  return new ModuleFailure(message, { ...report });
}

async function kubeconfigPath(host: Host, kubeconfig: Value | undefined): Promise<string | undefined> {
  if (!isDict(kubeconfig)) return kubeconfig ? host.expandPath(String(kubeconfig)) : undefined;
  const path = `${await host.scratch()}/kubeconfig`;
  await host.writeFile(path, toJson(kubeconfig), { mode: 0o600 });
  return path;
}
