import {
  type CommandResult,
  decodeText,
  type Host,
  HostError,
  ModuleFailure,
  type ModuleResult,
  type RunOptions,
  shellQuote,
} from '@understudy/core';

/** For a tool whose output is parsed: a translated message would not be recognised. */
export const PLAIN_LOCALE = { LANG: 'C', LC_ALL: 'C', LC_MESSAGES: 'C', LANGUAGE: 'C' } as const;

/** For a tool that only reads, and whose output is parsed. */
export const READ_ONLY: RunOptions = { readOnly: true, environment: PLAIN_LOCALE };

/** A `catch` handler that fails the task with a module's own words for the host's refusal. */
export function failWith(explain: (error: HostError) => string | ModuleFailure): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof HostError)) throw error;
    const failure = explain(error);
    throw typeof failure === 'string' ? new ModuleFailure(failure) : failure;
  };
}

/** The result for a program that could not be started. */
export function cannotStart(argv: readonly string[], error: HostError): ModuleResult {
  const cmd = commandLine(argv);
  return { changed: false, failed: true, rc: error.errno, stdout: '', stderr: '', cmd, msg: withBytes(error) };
}

/** Ansible gives Python the path as bytes, and that shows in the message. */
export function withBytes({ errno, reason, path }: HostError): string {
  return `[Errno ${errno}] ${reason}: b'${path}'`;
}

/** Runs a tool from PATH or the sbin folders. Undefined when the host does not have it. */
export async function tryTool(
  host: Host,
  [program = '', ...args]: readonly string[],
  options?: RunOptions,
): Promise<CommandResult | undefined> {
  try {
    return await host.run([program, ...args], options);
  } catch (error) {
    if (!(error instanceof HostError && error.code === 'ENOENT' && error.path === program)) throw error;
    const path = program.includes('/') ? undefined : await host.which(program);
    return path === undefined ? undefined : host.run([path, ...args], options);
  }
}

/** Runs a tool from PATH or the sbin folders, and fails the task if the host does not have it. */
export async function runTool(host: Host, argv: readonly string[], options?: RunOptions): Promise<CommandResult> {
  const result = await tryTool(host, argv, options);
  return result ?? failForLackOf(host, argv[0] ?? '');
}

/** The path of a tool, for a module whose result shows it, or that must know of its lack before it starts. */
export async function requireTool(host: Host, program: string): Promise<string> {
  return (await host.which(program)) ?? failForLackOf(host, program);
}

async function failForLackOf(host: Host, program: string): Promise<never> {
  const { environment } = await host.identity();
  throw new ModuleFailure(`Failed to find required executable "${program}" in paths: ${environment.PATH ?? ''}`);
}

/** Likewise, and any exit code but 0 fails the task with the tool's own words. */
export async function runChecked(host: Host, argv: readonly string[], options?: RunOptions): Promise<CommandResult> {
  const result = await runTool(host, argv, options);
  if (result.rc === 0) return result;
  throw new ModuleFailure(result.stderr.trimEnd(), { cmd: commandLine(await withToolPath(host, argv)), ...result });
}

/** A command as Ansible's results show it, with its tool's full path. That is a question to the host, so ask only on failure. */
async function withToolPath(host: Host, [program = '', ...args]: readonly string[]): Promise<string[]> {
  const path = program.includes('/') ? undefined : await host.which(program);
  return [path ?? program, ...args];
}

/** Words as a shell would need them. */
export function commandLine(argv: readonly string[]): string {
  return argv.map(shellQuote).join(' ');
}

/** The lines of a tool's output that are not empty. */
export function linesOf(output: string): string[] {
  return output.split('\n').filter((line) => line.trim() !== '');
}

/** The words of a line, as whitespace separates them. */
export function wordsOf(line: string): string[] {
  return line.split(/\s+/).filter((word) => word !== '');
}

/** A small text file of the host. Undefined when nothing is there. */
export async function readText(host: Host, path: string): Promise<string | undefined> {
  const bytes = await host.readFile(path);
  return bytes && decodeText(bytes);
}

/** A file that the task named, and that the host must have. */
export async function readRequired(host: Host, path: string): Promise<Buffer> {
  const content = await host.readFile(path);
  if (!content) throw new HostError('ENOENT', path);
  return content;
}

/** An option with its value, for a command line, or nothing if there is no value. */
export function option(flag: string, value: string | number | undefined): string[] {
  return value === undefined ? [] : [flag, String(value)];
}

/** Words for a command line, if they are wanted. */
export function when(wanted: boolean | undefined, ...words: string[]): string[] {
  return wanted ? words : [];
}
