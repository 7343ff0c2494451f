import {
  type DataObject,
  dirname,
  type FileInfo,
  type Host,
  type ModuleContext,
  ModuleFailure,
  type ParamsOf,
} from '@understudy/core';
import { failWith } from '../shared/commands.ts';
import { followLink, statThrough } from '../shared/files/attributes.ts';
import { ManagedFiles } from '../shared/files/managed-files.ts';
import { BACKUP_PARAMETER, FILE_PARAMETERS } from '../shared/files/parameters.ts';

/** The parameters of the modules that keep a key, a request or a certificate in a file. */
export const OUTPUT_PARAMETERS = {
  path: { type: 'string', format: 'path', description: 'The file. Its folder must exist.' },
  state: { type: 'string', enum: ['present', 'absent'], default: 'present', description: 'Whether it exists.' },
  force: { type: 'boolean', default: false, description: 'Make a new one at every run.' },
  return_content: { type: 'boolean', default: false, description: "Put the file's content in the result." },
  select_crypto_backend: {
    type: 'string',
    enum: ['auto', 'cryptography'],
    default: 'auto',
    description: 'It has no effect.',
  },
  ...BACKUP_PARAMETER,
  ...FILE_PARAMETERS,
} as const;

export const OUTPUT_RETURNS = {
  filename: 'The path of the file.',
  backup_file: 'The path of the backup, if one was made.',
} as const;

/** A diff has one fingerprint of each thing. */
export const DIFF_DIGESTS = ['sha256'];

type Context = ModuleContext<ParamsOf<{ properties: typeof OUTPUT_PARAMETERS; required: ['path'] }>>;

export async function refuseMissingFolder(host: Host, path: string): Promise<void> {
  const name = dirname(path) || '.';
  if ((await statThrough(host, name))?.type !== 'directory')
    throw new ModuleFailure(`The directory ${name} does not exist or the file is not a directory`, { name });
}

/** Undefined for content that is missing or broken: such a file is simply made again. */
export function tryToRead<T>(content: Buffer | undefined, read: (text: string) => T): T | undefined {
  try {
    return content && read(content.toString());
  } catch {
    return undefined;
  }
}

/** The file of such a module. Its methods honour check mode. */
export class Output {
  private constructor(
    private readonly context: Context,
    private readonly files: ManagedFiles,
    private readonly info: FileInfo | undefined,
    /** What was in it when the task began. */
    readonly content: Buffer | undefined,
  ) {}

  static async open(context: Context): Promise<Output> {
    const { host, params } = context;
    // Several hosts may delegate the making of one authority's key to the same machine.
    await host.takeTurn();
    const files = new ManagedFiles(context);
    const reading = host
      .readFile(params.path)
      .catch(failWith(({ message }) => `Error while loading ${params.path} - ${message}`));
    const [info, content] = await Promise.all([host.stat(params.path), reading]);
    return new Output(context, files, info, content);
  }

  /**
   * Brings the file to the task's state, and gives the keys of the result that tell of that. `renewal` is the new
   * content, or just `true` in check mode.
   */
  async settle(renewal: Buffer | boolean): Promise<DataObject & { readonly changed: boolean }> {
    const { files, info, context } = this;
    const { params, host, checkMode } = context;
    const { path: filename } = params;
    const changed = params.state === 'absent' ? info !== undefined : renewal !== false;
    if (!changed) return { filename, changed: await this.#ensureAttributes() };
    if (checkMode) return { filename, changed };
    const backup_file = params.backup && info ? await files.backUp(filename) : undefined;
    if (typeof renewal === 'boolean') await host.remove(filename);
    else await this.#replace(renewal);
    return { filename, changed, backup_file };
  }

  async #replace(content: Buffer): Promise<void> {
    const { files, info, context } = this;
    // A new file starts with the old one's permissions, so those are set right before it holds a key.
    const existing = info?.type === 'file' ? (await files.ensure(info, context.params)).info : undefined;
    await files.replace(context.params.path, content, { existing, wanted: context.params });
  }

  async #ensureAttributes(): Promise<boolean> {
    const { host, params } = this.context;
    const { info } = await followLink(host, params.path, this.info);
    return info !== undefined && (await this.files.ensure(info, params)).changed;
  }
}
