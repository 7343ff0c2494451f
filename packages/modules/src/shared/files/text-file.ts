import { type Diff, dirname, type FileInfo, HostError, ModuleFailure, type ModuleResult } from '@understudy/core';
import { failWith } from '../commands.ts';
import { type FileContext, followLink } from './attributes.ts';
import { AttributeDiff } from './diff.ts';
import { type Codec, codecFor } from './encoding.ts';
import { ManagedFiles } from './managed-files.ts';
import { BACKUP_PARAMETER, FILE_PARAMETERS, type FileParams, VALIDATE_PARAMETER } from './parameters.ts';
import { editValidation } from './validate.ts';

/** The parameters of the modules that edit a file in place. */
export const EDIT_PARAMETERS = {
  path: { type: 'string', format: 'path', aliases: ['dest', 'destfile', 'name'], description: 'The file to edit.' },
  encoding: { type: 'string', default: 'utf-8', description: 'The encoding of the file.' },
  ...BACKUP_PARAMETER,
  ...VALIDATE_PARAMETER,
  ...FILE_PARAMETERS,
} as const;

export interface SaveOptions extends FileParams {
  readonly backup?: boolean | undefined;
  readonly validate?: string | undefined;
  /** Set to false, a link is replaced by a file. */
  readonly follow?: boolean | undefined;
}

export interface Saved {
  /** Whether the content or an attribute changed, or would in check mode. */
  readonly changed: boolean;
  readonly attributesChanged: boolean;
  readonly backupFile: string | undefined;
  /** The content's diff, which is empty unless the user asked for diffs, and the attributes'. */
  readonly diff: readonly [Diff, Diff];
  readonly info: FileInfo | undefined;
}

/** Lines with their endings, so that joining them gives the text back. */
export function linesWithEnds(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** A text file on a host, read in one round trip and replaced in one more. A link is edited through. */
export class TextFile {
  private constructor(
    readonly files: ManagedFiles,
    readonly path: string,
    readonly info: FileInfo | undefined,
    /** Undefined when there is no such file. */
    readonly text: string | undefined,
    private readonly codec: Codec,
  ) {}

  static async open(context: FileContext, path: string, encoding = 'utf-8'): Promise<TextFile> {
    const { host } = context;
    await host.takeTurn();
    const files = new ManagedFiles(context);
    // Asked first: the shell reads a small file that it has just looked at without starting a process.
    const seeing = host.stat(path);
    const reading = host.readFile(path).catch((error: unknown) => {
      const isFolder = error instanceof HostError && error.code === 'EISDIR';
      throw isFolder ? new ModuleFailure(`Path ${path} is a directory !`, { rc: 256 }) : error;
    });
    const [info, bytes, codec] = await Promise.all([seeing, reading, codecFor(encoding)]);
    return new TextFile(files, path, info, bytes && codec.decode(bytes), codec);
  }

  /** Writes `text`, unless it is undefined, and sees to the attributes. It honours check mode. */
  async save(text: string | undefined, options: SaveOptions = {}): Promise<Saved> {
    const { files, path } = this;
    const attributeDiff = new AttributeDiff();
    const writes = text !== undefined && !files.context.checkMode;
    const backupFile = writes && options.backup && this.text !== undefined ? await files.backUp(path) : undefined;
    // Worked out against the old file: the new one is put in place with its attributes already right.
    const judge = writes ? files.dryRun() : files;
    const outcome = this.info && (await judge.ensure(this.info, options, attributeDiff));
    const info = writes ? await this.write(text, options) : outcome?.info;
    const attributesChanged = outcome?.changed ?? (info !== undefined && (await this.differsFromNew(info)));
    const diff = [this.contentDiff(text), attributeDiff.beside(path)] as const;
    return { changed: text !== undefined || attributesChanged, attributesChanged, backupFile, diff, info };
  }

  private async write(text: string, options: SaveOptions): Promise<FileInfo> {
    const { files, path } = this;
    const { host } = files;
    const content = this.codec.encode(text);
    const validation = editValidation(options.validate);
    if (this.info?.type === 'link' && options.follow !== false) {
      const { path: real, info: existing } = await followLink(host, path, this.info);
      await files.replace(real, content, { existing, validation, wanted: { unsafe_writes: options.unsafe_writes } });
      return (await files.ensure(this.info, options)).info;
    }
    const replace = (): Promise<FileInfo> =>
      files.replace(path, content, { existing: this.info, validation, wanted: options });
    return replace().catch(async (error: unknown) => {
      const folder = dirname(path);
      if (!(error instanceof HostError && error.code === 'ENOENT') || folder === '') throw error;
      await host
        .makeDirectory(folder, { parents: true })
        .catch(failWith(({ message }) => `Error creating ${folder} (${message})`));
      return replace();
    });
  }

  private async differsFromNew(info: FileInfo): Promise<boolean> {
    const { uid, gid, umask } = await this.files.host.identity();
    return info.uid !== uid || info.gid !== gid || info.mode !== (0o666 & ~umask);
  }

  private contentDiff(text: string | undefined): Diff {
    const header = `${this.path} (content)`;
    const before = this.files.context.diffMode ? (this.text ?? '') : '';
    const after = this.files.context.diffMode ? (text ?? before) : '';
    return { before, after, before_header: header, after_header: header };
  }
}

/** The result of an edit, whose message also tells of changed attributes. */
export function editResult(message: string, saved: Saved): ModuleResult {
  const attributes = saved.attributesChanged ? 'ownership, perms or SE linux context changed' : '';
  return { changed: saved.changed, msg: [message, attributes].filter(Boolean).join(' and '), diff: saved.diff };
}
