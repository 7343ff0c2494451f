import {
  type DataObject,
  type FileInfo,
  type Host,
  HostError,
  ModuleFailure,
  type ModuleResult,
} from '@understudy/core';
import { type FileChange, followLink, statAfter } from '../../shared/files/attributes.ts';
import { AttributeDiff } from '../../shared/files/diff.ts';
import type { ManagedFiles } from '../../shared/files/managed-files.ts';
import type { FileParams } from '../../shared/files/parameters.ts';
import { planTimes, type RequestedTimes } from './times.ts';

export interface FileTaskParams extends FileParams {
  readonly path: string;
  readonly src?: string | undefined;
  readonly follow: boolean;
  readonly force: boolean;
  readonly recurse?: boolean;
}

/** One run of the `file` module: what each of its states needs. */
export class FileTask {
  readonly host: Host;
  readonly checkMode: boolean;
  readonly diff = new AttributeDiff();

  constructor(
    readonly files: ManagedFiles,
    readonly params: FileTaskParams,
    private readonly times: RequestedTimes = {},
  ) {
    this.host = files.host;
    this.checkMode = files.context.checkMode;
  }

  private get timed(): boolean {
    return (this.times.mtime ?? this.times.atime) !== undefined;
  }

  /** `settle` for many files, and not for what they link to. Tells whether any has changed. */
  async settleAll(infos: readonly FileInfo[]): Promise<boolean> {
    if (!this.timed) return this.files.ensureAll(infos, this.params);
    const outcomes = await Promise.all(infos.map((info) => this.settle(info, undefined, false)));
    return outcomes.some(({ changed }) => changed);
  }

  /** Sets the attributes and times of a file, or with `follow` of what it links to. It returns the file given. */
  async settle(info: FileInfo, diff: AttributeDiff | undefined, follow = this.params.follow): Promise<FileChange> {
    const { timed } = this;
    const { path, info: target } = follow || timed ? await followLink(this.host, info.path, info) : { path: info.path };
    const subject = follow ? target : info;
    const attributes = subject && (await this.files.ensure(subject, this.params, diff));
    // Times are those of a link's target even without `follow`.
    if (timed && target === undefined) {
      const missing = new HostError('ENOENT', follow ? path : info.path);
      throw await this.files.failure(`Error while updating modification or access time: ${missing.message}`, {
        path: missing.path,
      });
    }
    const times = target && (await this.setTimes(target, diff));
    const changed = Boolean(attributes?.changed || times?.changed);
    if (info.type === 'link') return { changed, info: follow ? info : (attributes?.info ?? info) };
    return { changed, info: times?.changed && !this.checkMode ? times.info : (attributes?.info ?? info) };
  }

  async setTimes(info: FileInfo, diff: AttributeDiff | undefined): Promise<FileChange> {
    const { host } = this;
    const { path } = info;
    const plan = planTimes(info, this.times, Date.now() / 1000);
    if (plan === undefined) return { changed: false, info };
    if (plan.mtime !== info.mtime) diff?.record('mtime', info.mtime, plan.mtime);
    if (plan.atime !== info.atime) diff?.record('atime', info.atime, plan.atime);
    if (this.checkMode) return { changed: true, info };
    // Anyone who may write a file can set both its times to now; only its owner can choose them.
    const bothNow = this.times.mtime === 'now' && this.times.atime === 'now';
    const setting = (bothNow ? host.touch(path) : host.setAttributes(path, plan)).catch(
      this.failingTo('updating modification or access time', path, info),
    );
    return { changed: true, info: await statAfter(host, path, setting) };
  }

  async result(
    names: DataObject,
    changed: boolean,
    info: FileInfo | undefined,
    path = this.params.path,
  ): Promise<ModuleResult> {
    return { ...names, changed, diff: this.diff.about(path), ...(await this.files.resultKeys(info)) };
  }

  /** A `catch` handler that words the host's refusal, and describes the file that is still there. */
  failingTo(activity: string, path: string, info: FileInfo | undefined): (error: unknown) => Promise<never> {
    return async (error) => {
      if (!(error instanceof HostError)) throw error;
      throw await this.failure(`Error while ${activity}: ${error.message}`, { path }, info);
    };
  }

  async failure(message: string, names: DataObject, info: FileInfo | undefined): Promise<ModuleFailure> {
    return new ModuleFailure(message, { ...names, ...(await this.files.resultKeys(info)) });
  }
}
