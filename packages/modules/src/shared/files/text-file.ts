import {
  type Diff,
  dirname,
  type FileContent,
  type FileInfo,
  HostError,
  ModuleFailure,
  type ModuleResult,
} from '@understudy/core';
import { failWith } from '../commands.ts';
import { type FileChange, type FileContext, followLink, isFolder, statThrough } from './attributes.ts';
import { AttributeDiff } from './diff.ts';
import { type Codec, codecFor } from './encoding.ts';
import { type Extent, ManagedFiles, type ReplaceOptions } from './managed-files.ts';
import { BACKUP_PARAMETER, FILE_PARAMETERS, type FileParams, VALIDATE_PARAMETER } from './parameters.ts';
import { editValidation, validated } from './validate.ts';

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

type WriteOptions = SaveOptions & Pick<ReplaceOptions, 'backupFile' | 'isFollowed'>;

/** As in Ansible, another user's file becomes private to the editor. */
const FOREIGN_MODE = 0o600;

export interface Saved {
  /** Whether the content or an attribute changed, or would in check mode. */
  readonly changed: boolean;
  readonly attributesChanged: boolean;
  readonly backupFile: string | undefined;
  /** The content's diff, which is empty unless the user asked for diffs, and the attributes'. */
  readonly diff: readonly [Diff, Diff];
  readonly info: FileInfo | undefined;
  /** A check of a file that is not there yet. */
  readonly isForecast: boolean;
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

  /** For `one path`, the task ends with its `save`, and does not use the inode or the times of `info`. */
  static async open(context: FileContext, path: string, encoding = 'utf-8', extent?: Extent): Promise<TextFile> {
    const { host } = context;
    await host.takeTurn();
    const files = new ManagedFiles(context, extent);
    // Asked first: the shell reads a small file that it has just looked at without starting a process.
    const seeing = host.stat(path, { rough: extent === 'one path' });
    const reading = host.readFile(path).catch(async (error: unknown) => {
      const isRefusedFolder = error instanceof HostError && (await isFolder(host, await seeing));
      throw isRefusedFolder ? new ModuleFailure(`Path ${path} is a directory !`, { rc: 256 }) : error;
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
    const outcome = writes
      ? await this.write(text, { ...options, backupFile }, attributeDiff)
      : await this.keep(options, attributeDiff);
    const { changed: attributesChanged = false, info } = outcome ?? {};
    const diff = [this.contentDiff(text), attributeDiff.beside(path)] as const;
    const isForecast = files.context.checkMode && info === undefined;
    return { changed: text !== undefined || attributesChanged, attributesChanged, backupFile, diff, info, isForecast };
  }

  private async keep(options: SaveOptions, diff: AttributeDiff): Promise<FileChange | undefined> {
    return this.info && this.text !== undefined ? this.files.ensure(this.info, options, diff) : undefined;
  }

  /** The change that it tells of is that of the attributes. */
  private async write(text: string, options: WriteOptions, diff: AttributeDiff): Promise<FileChange> {
    const { files, path, info: old } = this;
    const { attributes, unsafe_writes, backupFile } = options;
    const content = await this.contentFor(text, options);
    if (old?.type === 'link' && options.follow !== false) {
      const { path: real, info: existing } = await followLink(files.host, path, old);
      await this.replace(real, existing, content, { unsafe_writes, backupFile, isFollowed: true });
      // As in Ansible, the attributes are the link's own.
      return files.ensure(old, options, diff);
    }
    // A file that takes the place of a link is as private as what that led to.
    const existing = old?.type === 'link' ? await statThrough(files.host, path) : old;
    // The new file is put in place with its permissions already right, so they are judged by the old one.
    const differs =
      existing && (await files.wouldChange(existing, { wanted: options, foreignMode: FOREIGN_MODE }, diff));
    const isFollowed = attributes !== undefined;
    const info = await this.replace(path, existing, content, { ...options, attributes: undefined, isFollowed });
    const changed = differs ?? (await files.differsFromPlain(info, options, diff));
    return { changed: (await files.ensure(info, { attributes }, diff)).changed || changed, info };
  }

  /** As in Ansible, `validate` judges a private file, before any attribute is looked at. */
  private async contentFor(text: string, { validate }: SaveOptions): Promise<FileContent> {
    const bytes = this.codec.encode(text);
    const validation = editValidation(validate);
    return validation
      ? { hostPath: (await validated(this.files.host, bytes, { mode: 0o600 }, validation)).path }
      : bytes;
  }

  /** Creates the folder too, if it is missing. */
  private replace(
    path: string,
    existing: FileInfo | undefined,
    content: FileContent,
    wanted: WriteOptions,
  ): Promise<FileInfo> {
    const { files } = this;
    const attempt = (): Promise<FileInfo> =>
      files.replace(path, content, {
        existing,
        foreignMode: FOREIGN_MODE,
        backupFile: wanted.backupFile,
        isFollowed: wanted.isFollowed,
        wanted,
      });
    return attempt().catch(async (error: unknown) => {
      const folder = dirname(path);
      if (!(error instanceof HostError && error.code === 'ENOENT') || folder === '') throw error;
      await files.host
        .makeDirectory(folder, { parents: true })
        .catch(failWith(({ message }) => `Error creating ${folder} (${message})`));
      return attempt();
    });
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
  const msg = [message, attributes].filter(Boolean).join(' and ');
  return { changed: saved.changed, msg, diff: saved.isForecast ? saved.diff[0] : saved.diff };
}
