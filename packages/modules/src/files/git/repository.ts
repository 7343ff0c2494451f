import {
  type CommandResult,
  type DataObject,
  evenInCheckMode,
  type Host,
  joinPath,
  type ModuleContext,
  ModuleFailure,
  type RunOptions,
  shellQuote,
} from '@understudy/core';
import { linesOf, PLAIN_LOCALE, runTool, when, wordsOf } from '../../shared/commands.ts';
import { octalMode } from '../../shared/files/mode.ts';
import { withoutEndSlash } from '../../shared/paths.ts';
import type { GitParams } from './parameters.ts';

/** What a version is to the remote. */
export type Kind = 'branch' | 'tag' | 'other';

interface RemoteVersion {
  readonly kind: Kind;
  readonly commit: string | undefined;
}

/** A task's checkout, whether or not it exists yet, and git as the task wants it run. */
export class Repository {
  private constructor(
    readonly host: Host,
    readonly params: GitParams,
    /** The checkout's absolute path. */
    readonly dest: string,
    readonly url: string,
    private readonly options: RunOptions,
  ) {}

  static async of({ host, params }: ModuleContext<GitParams>): Promise<Repository> {
    const umask = typeof params.umask === 'string' ? octalMode(params.umask) : undefined;
    if (params.umask !== undefined && umask === undefined)
      throw new ModuleFailure(
        typeof params.umask === 'string'
          ? 'umask must be an octal integer'
          : 'umask must be defined as a quoted octal integer',
      );
    const { cwd, environment } = await host.identity();
    const repo = params.repo.startsWith('~') ? await host.expandPath(params.repo) : params.repo;
    // git would copy a plain path without heeding the depth.
    const url = repo.startsWith('/') ? `file://${repo}` : repo;
    const options = {
      umask,
      environment: { ...PLAIN_LOCALE, GIT_TERMINAL_PROMPT: '0', ...sshEnvironment(params, environment) },
    };
    return new Repository(host, params, withoutEndSlash(joinPath(cwd, params.dest ?? '')), url, options);
  }

  /** Runs git in the checkout. Hooks, credential helpers and ssh may all leave daemons behind. */
  attempt(args: readonly string[], options: RunOptions = { isolated: true }): Promise<CommandResult> {
    return runTool(evenInCheckMode(this.host), [this.params.executable ?? 'git', ...args], {
      ...this.options,
      cwd: this.dest,
      ...options,
    });
  }

  /** Likewise, and a failure fails the task: with `complaint`, or else with git's words. */
  async run(args: readonly string[], complaint?: string, options?: RunOptions): Promise<string> {
    const result = await this.attempt(args, options);
    if (result.rc === 0) return result.stdout;
    const cmd = withoutPasswords(['git', ...args].join(' '));
    throw new ModuleFailure(complaint ?? result.stderr.trimEnd(), { cmd, ...result });
  }

  /** Likewise, where the failure has git's words in its message, and only these keys. */
  async runOrSay(args: readonly string[], complaint: string, keys: DataObject = {}): Promise<void> {
    const { rc, stdout, stderr } = await this.attempt(args);
    if (rc !== 0) throw new ModuleFailure(`${complaint}: ${stdout} ${stderr}`, keys);
  }

  /** The answer to a question, or undefined where git has none. */
  async ask(...args: string[]): Promise<string | undefined> {
    const { rc, stdout } = await this.attempt(args, { readOnly: true });
    return rc === 0 ? stdout.trimEnd() : undefined;
  }

  async head(): Promise<string> {
    // A repository without commits has no head, and git then echoes the name.
    return (await this.ask('rev-parse', 'HEAD')) ?? 'HEAD';
  }

  /** The branch that is checked out; on a detached head, the remote's default branch, if the checkout knows it. */
  async headBranch(): Promise<string | undefined> {
    const remotes = `refs/remotes/${this.params.remote}/`;
    const [own, theirs] = await Promise.all([
      this.ask('symbolic-ref', '-q', 'HEAD'),
      this.ask('symbolic-ref', '-q', `${remotes}HEAD`),
    ]);
    return own?.slice('refs/heads/'.length) ?? theirs?.slice(remotes.length);
  }

  /** Asks the checkout's remote, or before there is a checkout, the task's address. */
  async lookUp(version: string, cloned: boolean): Promise<RemoteVersion> {
    const [branch, tag] = [`refs/heads/${version}`, `refs/tags/${version}`];
    const wanted = version === 'HEAD' ? [version] : [branch, tag, `${tag}^{}`];
    const listing = await this.run(['ls-remote', '--', cloned ? this.params.remote : this.url, ...wanted], undefined, {
      isolated: true,
      readOnly: true,
      cwd: cloned ? this.dest : undefined,
    });
    const refs = new Map(linesOf(listing).map((line) => [wordsOf(line)[1], wordsOf(line)[0]]));
    if (refs.has(branch)) return { kind: 'branch', commit: refs.get(branch) };
    if (refs.has(tag)) return { kind: 'tag', commit: refs.get(`${tag}^{}`) ?? refs.get(tag) };
    return { kind: 'other', commit: refs.get('HEAD') };
  }
}

export function withoutPasswords(text: string): string {
  return text.replace(/(:\/\/[^/:@\s]*:)[^/@\s]*@/g, '$1********@');
}

export function sshEnvironment(
  params: GitParams,
  environment: Readonly<Record<string, string>>,
): Record<string, string> {
  const own = params.ssh_opts ?? '';
  const setting = (text: string): string[] => when(!own.includes(text), '-o', text);
  const options = [
    ...when(own !== '', own),
    ...(params.accept_hostkey ? setting('StrictHostKeyChecking=no') : []),
    ...(params.accept_newhostkey ? setting('StrictHostKeyChecking=accept-new') : []),
    ...setting('BatchMode=yes'),
    ...(params.key_file ? ['-i', shellQuote(params.key_file), ...setting('IdentitiesOnly=yes')] : []),
  ];
  const program = environment.GIT_SSH ?? environment.GIT_SSH_COMMAND ?? 'ssh';
  return { GIT_SSH_COMMAND: [program, ...options].join(' ') };
}
