import {
  basename,
  dirname,
  type FileInfo,
  joinPath,
  type ModuleResult,
  type NewFile,
  unlessRefused,
} from '@understudy/core';
import type { ManagedFiles } from '../../shared/files/managed-files.ts';
import { statEach, succeeds } from '../../shared/files/many-files.ts';
import { octalMode } from '../../shared/files/mode.ts';
import { type Destination, locate, makeFolder, type PlaceParams, place } from '../../shared/files/place.ts';
import { localSource, type Source } from '../../shared/files/source.ts';

export interface TreeParams extends PlaceParams {
  readonly dest: string;
  readonly decrypt: boolean;
  readonly local_follow?: boolean | undefined;
}

export interface TreeFile {
  /** Below the destination. */
  readonly name: string;
  /** On the controller. */
  readonly path: string;
}

interface Copy {
  readonly file: TreeFile;
  readonly source: Source;
  readonly destination: Destination;
}

type Looks = Promise<PromiseSettledResult<Copy>[]>;

/** How many files are looked at in one round trip. It bounds the memory that their content takes. */
const BATCH = 100;
/** A larger file is written by itself. */
const SMALL_BYTES = 16 * 1024;

/** Copies the files of a folder of the controller, in their order, and stops at the first that fails. */
export class TreeCopy {
  /** The folders on the host that were missing at the start, and those of them that have been made since. */
  private missing = new Set<string>();
  private readonly made = new Set<string>();
  /** Writing a new file is all there is to do for it, and the host can do that for many at once. */
  private isPlain = false;

  constructor(
    private readonly files: ManagedFiles,
    private readonly params: TreeParams,
  ) {}

  async copy(tree: readonly TreeFile[]): Promise<ModuleResult[]> {
    if (tree.length > 1) this.missing = await this.missingFolders(tree);
    const { files, params } = this;
    this.isPlain =
      !files.context.checkMode && !params.validate && !params.checksum && (await files.canCreateTogether(params));
    return this.copyInBatches(tree);
  }

  /** While nothing changes, the host looks at the next batch as this one is judged. After a change, that look may be wrong. */
  private async copyInBatches(tree: readonly TreeFile[]): Promise<ModuleResult[]> {
    const lookFrom = (start: number): Looks => this.lookAtAll(tree.slice(start, start + BATCH));
    const results: ModuleResult[] = [];
    let ahead: Looks | undefined;
    let isCalm = false;
    try {
      for (let start = 0; start < tree.length; start += BATCH) {
        const looks = ahead ?? lookFrom(start);
        ahead = isCalm ? lookFrom(start + BATCH) : undefined;
        const own = await this.putBatch(await looks);
        results.push(...own);
        isCalm = !own.some(({ changed }) => changed);
        if (isCalm) continue;
        await ahead;
        ahead = undefined;
      }
      return results;
    } finally {
      // No question may outlast the task.
      await ahead;
    }
  }

  /** Errors are reported in the order of the files, not in the order that they happened. */
  private async putBatch(looks: Awaited<Looks>): Promise<ModuleResult[]> {
    const failure = looks.find((look) => look.status === 'rejected');
    const before = failure ? looks.slice(0, looks.indexOf(failure)) : looks;
    const results: ModuleResult[] = [];
    for (const run of this.runsOf(before.flatMap((look) => (look.status === 'fulfilled' ? [look.value] : []))))
      results.push(...(await this.put(run)));
    if (failure) throw failure.reason;
    return results;
  }

  private async missingFolders(tree: readonly TreeFile[]): Promise<Set<string>> {
    const folders = [...new Set(tree.map((file) => this.folderOf(file)))];
    const isMissing = (folder: string): Promise<boolean | undefined> =>
      unlessRefused(this.files.host.stat(folder).then((info) => info === undefined));
    const answers = await Promise.all(folders.map(isMissing));
    return new Set(folders.filter((_, at) => answers[at]));
  }

  private folderOf({ name }: TreeFile): string {
    return dirname(joinPath(this.params.dest, name));
  }

  private lookAtAll(batch: readonly TreeFile[]): Looks {
    const { files, params } = this;
    const paths = batch.filter((file) => !this.isInNewFolder(file)).map(({ name }) => joinPath(params.dest, name));
    const seeing = statEach(files.host, paths.length > 1 ? paths : [], { checksum: params.force ? 'sha1' : undefined });
    const seen = seeing.then((infos) => new Map(infos.map((info) => [info?.path, info])));
    return Promise.allSettled(batch.map(async (file) => this.look(file, await seen)));
  }

  private isInNewFolder(file: TreeFile): boolean {
    return this.missing.has(this.folderOf(file));
  }

  /** Only for a regular file is its description all that there is to know. */
  private async look(file: TreeFile, seen: ReadonlyMap<string | undefined, FileInfo | undefined>): Promise<Copy> {
    const { files, params } = this;
    const path = joinPath(params.dest, file.name);
    const info = seen.get(path);
    const destination =
      info?.type === 'file' || this.isInNewFolder(file)
        ? { path, info, named: params.dest }
        : await locate(files, params.dest, file.name, params);
    return { file, destination, source: await localSource(files.context.controller, file.path, params.decrypt) };
  }

  /** Neighbours that can be created together make one run. Any other file is a run by itself. */
  private runsOf(copies: readonly Copy[]): Copy[][] {
    const runs: Copy[][] = [];
    for (const copy of copies) {
      const [last] = runs.at(-1) ?? [];
      const joins =
        last && this.asNew(last) && this.asNew(copy) && this.folderOf(last.file) === this.folderOf(copy.file);
      if (joins) runs.at(-1)?.push(copy);
      else runs.push([copy]);
    }
    return runs;
  }

  /** Undefined unless it is small, nothing is in its place, and its mode is a number. */
  private asNew({ source, destination }: Copy): NewFile | undefined {
    const { mode: wanted } = this.params;
    const { content } = source;
    const mode = wanted === 'preserve' ? source.mode : octalMode(wanted);
    const isPlain = this.isPlain && (mode !== undefined || wanted === undefined);
    const isNew = destination.info === undefined && !destination.isIndirect && destination.link === undefined;
    if (!isPlain || !isNew || !Buffer.isBuffer(content) || content.length > SMALL_BYTES) return undefined;
    return { name: basename(destination.path), content, mode };
  }

  private async put(run: readonly Copy[]): Promise<ModuleResult[]> {
    const { files, params } = this;
    if (run.length > 1 && (await this.createTogether(run))) return [{ changed: true }];
    const results: ModuleResult[] = [];
    for (const { file, source, destination } of run) {
      // A refused attempt may have put some of them in place.
      const now = run.length > 1 ? await locate(files, params.dest, file.name, params) : destination;
      results.push(await place(files, source, now, params));
    }
    return run.length > 1 ? [...results, { changed: true }] : results;
  }

  private async createTogether(run: readonly Copy[]): Promise<boolean> {
    const { files, params } = this;
    const folder = dirname(run[0]?.destination.path ?? '');
    if (this.missing.has(folder) && !this.made.has(folder)) {
      this.made.add(folder);
      // An earlier file may have made it on the way to its own, and its attributes are then right already.
      if (!(await unlessRefused(makeFolder(files, folder, params)))) return false;
    }
    const fresh = run.flatMap((copy) => this.asNew(copy) ?? []);
    return succeeds(files.host.createFiles?.(folder, fresh, { owner: params.owner, group: params.group }));
  }
}
