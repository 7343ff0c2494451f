import { decodeText, ModuleFailure, repr } from '@understudy/core';
import { when } from '../../shared/commands.ts';
import type { ApiClient } from '../api/client.ts';
import { archive, type Member } from './archive.ts';
import { type Container, ExecFailure, type Execution, execute } from './exec.ts';

/** A container's files, through the tools that it has: `test`, `find` and `cat`; `sh`, `head` and `tar`. */
export class ContainerFiles {
  constructor(
    private readonly client: ApiClient,
    private readonly container: Container,
  ) {}

  async kindOf(path: string): Promise<'directory' | 'file' | undefined> {
    if ((await this.attempt(['test', '-e', path])).rc !== 0) return undefined;
    return (await this.attempt(['test', '-d', path])).rc === 0 ? 'directory' : 'file';
  }

  /** The regular files below a folder, relative to it. */
  async filesIn(folder: string): Promise<string[]> {
    const start = `${asOperand(folder).replace(/\/+$/, '')}/`;
    const found = decodeText(await this.run(['find', start, '-type', 'f', '-print0']));
    return found
      .split('\0')
      .filter(Boolean)
      .map((path) => {
        const relative = path.slice(start.length);
        // The container's answer chooses where the host is written to.
        if (path.startsWith(start) && !relative.split('/').includes('..')) return relative;
        throw new ModuleFailure(`The pod lists ${repr(path)}, which is not inside ${folder}`);
      });
  }

  read(path: string): Promise<Buffer> {
    return this.run(['cat', asOperand(path)]);
  }

  /** The members' paths are all absolute, or all relative to the container's working folder. */
  async unpack(members: readonly Member[], preserves: boolean): Promise<void> {
    const isAbsolute = members[0]?.header.path?.startsWith('/');
    const relative = members.map((each) => ({
      ...each,
      header: { ...each.header, path: each.header.path?.replace(/^\/+/, '') },
    }));
    const { size, chunks } = archive(relative);
    const flags = [...when(isAbsolute, '-C', '/'), ...when(!preserves, '--no-same-permissions', '--no-same-owner')];
    // `head` ends the input, which the protocol cannot do, so that tar ends and its exit code is seen.
    await this.run(['sh', '-c', `head -c ${size} | tar -xmf - ${flags.join(' ')}`], chunks);
  }

  private async run(argv: string[], input?: AsyncIterable<Buffer>): Promise<Buffer> {
    const { rc, stdout, stderr } = await this.attempt(argv, input);
    if (rc === 0) return stdout;
    throw this.failure(argv, `exit code ${rc}: ${decodeText(stderr).trim()}`);
  }

  private attempt(argv: string[], input?: AsyncIterable<Buffer>): Promise<Execution> {
    return execute(this.client, this.container, argv, input).catch((error) => {
      throw error instanceof ExecFailure ? this.failure(argv, error.message) : error;
    });
  }

  private failure(argv: string[], reason: string): ModuleFailure {
    const { namespace, pod } = this.container;
    return new ModuleFailure(
      `Error while running/parsing from pod ${namespace}/${pod} command='${repr(argv)}' : ${reason}`,
    );
  }
}

/** A tool would take a path that starts with a dash for an option. */
function asOperand(path: string): string {
  return path.startsWith('-') ? `./${path}` : path;
}
