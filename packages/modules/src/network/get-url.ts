import {
  type DataObject,
  defineModule,
  dirname,
  type FileInfo,
  type HttpHead,
  joinPath,
  type ModuleContext,
  ModuleFailure,
  type ModuleResult,
  type ParamsOf,
  RequestFailure,
} from '@understudy/core';
import { type FileChange, statExisting } from '../shared/files/attributes.ts';
import { ManagedFiles } from '../shared/files/managed-files.ts';
import { BACKUP_PARAMETER, FILE_PARAMETERS, FILE_RETURNS } from '../shared/files/parameters.ts';
import { URL_PARAMETERS } from '../shared/http/parameters.ts';
import { describeAnswer, prepareRequest } from '../shared/http/request.ts';
import { TaskClock } from '../shared/task-clock.ts';
import { type Checksum, MalformedChecksum, resolveChecksum } from './http/checksum.ts';
import { download, suggestedName } from './http/download.ts';

const parameters = {
  properties: {
    ...URL_PARAMETERS,
    url_username: { ...URL_PARAMETERS.url_username, aliases: ['username'] },
    dest: { type: 'string', format: 'path', description: 'The file to make, or the folder to make it in.' },
    checksum: {
      type: 'string',
      default: '',
      description: '`ALGORITHM:DIGEST`, or `ALGORITHM:URL` of a list of digests.',
    },
    timeout: { type: 'integer', default: 10, description: 'Seconds that the server may stay silent.' },
    tmp_dest: { type: 'string', format: 'path', description: 'The folder to download into first.' },
    ...BACKUP_PARAMETER,
    ...FILE_PARAMETERS,
  },
  required: ['url', 'dest'],
} as const;

type Context = ModuleContext<ParamsOf<typeof parameters>>;

export default defineModule({
  name: 'ansible.builtin.get_url',
  summary: 'Downloads a file to the host.',
  notes: [
    "The host's curl or GNU wget does the work. Without either, the bytes pass through the controller, on a connection that starts on the host; `ftp:` then does not work.",
  ],
  parameters,
  returns: {
    dest: 'The path of the file.',
    url: 'The address.',
    status_code: 'The status of the answer.',
    checksum_src: 'The SHA-1 of the download.',
    checksum_dest: 'The SHA-1 of the file that was there.',
    md5sum: 'The MD5 of the file.',
    backup_file: 'The copy of the old file.',
    elapsed: 'The seconds that the download took.',
    ...FILE_RETURNS,
  },
  supportsCheckMode: true,
  plan: 'dry run',

  async run(context) {
    const task = new Download(context);
    try {
      return await task.run().catch((error: unknown) => task.explain(error));
    } finally {
      await task.tidy();
    }
  },
});

class Download {
  readonly #files: ManagedFiles;
  readonly #clock: TaskClock;
  #folder: string | undefined;
  /** Why `tmp_dest` cannot be used. As in Ansible, that matters only once there is something to put in it. */
  #unusable: string | undefined;

  constructor(private readonly context: Context) {
    this.#files = new ManagedFiles(context);
    this.#clock = new TaskClock(context.signal);
  }

  async run(): Promise<ModuleResult> {
    const { params, host } = this.context;
    const { url, dest } = params;
    const fetchList = async (listUrl: string): Promise<string> => (await this.#fetch(listUrl, 'checksums', {})).path;
    const checksum = params.checksum ? await resolveChecksum(host, params.checksum, url, fetchList) : undefined;
    const [there, itself] = await Promise.all([
      host.stat(dest, { follow: true, checksum: params.force ? undefined : checksum?.algorithm }),
      host.stat(dest),
    ]);
    const existing = there?.type === 'directory' ? undefined : there;
    if (checksum && existing?.checksum === checksum.digest) {
      const { changed, info } = await this.#keep(dest, itself);
      const msg = changed ? 'file already exists but file attributes changed' : 'file already exists';
      return {
        ...this.#common(dest),
        changed,
        msg,
        checksum_src: null,
        checksum_dest: null,
        ...(await this.#files.resultKeys(info)),
      };
    }
    // A file with the wrong checksum is replaced, however new it is.
    const freshness = existing && checksum ? { force: true } : { modified: existing?.mtime };
    const { head, path } = await this.#fetch(url, 'download', { ...freshness, headOnly: this.context.checkMode });
    const answer = { msg: describeAnswer(head), status_code: head.status };
    // As in Ansible, the file then keeps its attributes too.
    if (head.status === 304 && existing)
      return {
        ...this.#common(dest),
        changed: false,
        ...answer,
        ...(await this.#files.resultKeys(await host.stat(dest))),
      };
    const target = there && !existing ? joinPath(dest, suggestedName(head)) : dest;
    const installed = await this.#install(path, target, checksum);
    return { ...installed, ...(this.context.checkMode ? { msg: answer.msg } : answer) };
  }

  /** A failure also describes the file that it names. */
  async explain(error: unknown): Promise<never> {
    if (!(error instanceof ModuleFailure)) throw error;
    const blank = { ...this.#common(this.context.params.dest), checksum_src: null, checksum_dest: null };
    throw await this.#files.failure(error.message, error instanceof MalformedChecksum ? blank : error.result);
  }

  async tidy(): Promise<void> {
    if (this.#folder && this.context.params.tmp_dest && !this.#unusable)
      await this.context.host.remove(this.#folder, { recursive: true });
  }

  /** Gives the file that stays its attributes. As in Ansible, those of a link are its own. */
  async #keep(dest: string, seen?: FileInfo): Promise<FileChange> {
    return this.#files.ensure(seen ?? (await statExisting(this.context.host, dest)), this.context.params);
  }

  #common(dest: string): DataObject {
    return { url: this.context.params.url, dest, elapsed: this.#clock.elapsed };
  }

  async #fetch(
    url: string,
    name: string,
    how: { force?: boolean; modified?: number | undefined; headOnly?: boolean },
  ): Promise<{ head: HttpHead; path: string }> {
    const { params, host } = this.context;
    const preparing = prepareRequest(host, { ...params, url, force: params.force || how.force === true }, how.modified);
    // Its failure is reported below, once the folder is known and can be removed.
    const [folder, curl] = await Promise.all([
      this.#folder ?? this.#makeFolder(),
      host.which('curl'),
      Promise.allSettled([preparing]),
    ]);
    this.#folder = folder;
    const path = `${folder}/${name}`;
    const head = await preparing
      .then((request) => download(host, how.headOnly ? { ...request, method: 'HEAD' } : request, path, curl))
      .catch((error: unknown) => {
        throw error instanceof RequestFailure
          ? new ModuleFailure(error.message, { ...this.#common(params.dest), url })
          : error;
      });
    const hasFile = head.status === null || head.status === 200;
    if (hasFile && this.#unusable) throw new ModuleFailure(this.#unusable, { elapsed: this.#clock.elapsed });
    if (hasFile || (head.status === 304 && how.modified !== undefined)) return { head, path };
    throw new ModuleFailure('Request failed', {
      ...this.#common(params.dest),
      url,
      status_code: head.status,
      response: describeAnswer(head),
    });
  }

  async #makeFolder(): Promise<string> {
    const { params, host } = this.context;
    const directory = params.tmp_dest;
    if (!directory) return host.scratch();
    const info = await host.stat(directory, { follow: true });
    if (info?.type === 'directory') return host.makeTemporary('directory', { directory });
    this.#unusable = info
      ? `${directory} is a file but should be a directory.`
      : `${directory} directory does not exist.`;
    return host.scratch();
  }

  /** The download is checked before it replaces anything. */
  async #install(src: string, dest: string, checksum: Checksum | undefined): Promise<ModuleResult> {
    const { params, host } = this.context;
    const [fresh, md5, verified, existing, folder] = await Promise.all([
      host.stat(src, { checksum: 'sha1' }),
      host.stat(src, { checksum: 'md5' }),
      checksum && host.stat(src, { checksum: checksum.algorithm }),
      host.stat(dest, { follow: true, checksum: 'sha1' }),
      host.stat(dirname(dest) || '.', { follow: true }),
    ]);
    const result = {
      ...this.#common(dest),
      src,
      checksum_src: fresh?.checksum,
      checksum_dest: existing?.checksum ?? null,
    };
    const problem = destinationProblem(dest, existing, folder);
    if (problem) throw new ModuleFailure(problem, result);
    const differs = existing?.checksum !== fresh?.checksum;
    if (this.context.checkMode)
      return { ...result, changed: differs, ...(await this.#files.resultKeys(await host.stat(dest))) };
    if (checksum && verified?.checksum !== checksum.digest) {
      // Ansible checks after it has replaced the file, and so counts this as a change.
      throw new ModuleFailure(
        `The checksum for ${dest} did not match ${checksum.digest}; it was ${verified?.checksum}.`,
        { ...result, changed: differs },
      );
    }
    const backup_file = differs && existing && params.backup ? await this.#files.backUp(dest) : undefined;
    const { changed, info } = differs
      ? { changed: true, info: await this.#files.replace(dest, { hostPath: src }, { existing, wanted: params }) }
      : await this.#keep(dest);
    return { ...result, changed, backup_file, md5sum: md5?.checksum ?? null, ...(await this.#files.resultKeys(info)) };
  }
}

function destinationProblem(
  dest: string,
  existing: FileInfo | undefined,
  folder: FileInfo | undefined,
): string | undefined {
  if (existing) return existing.writable ? undefined : `Destination ${dest} is not writable`;
  if (!folder) return `Destination ${dirname(dest)} does not exist`;
  return folder.writable ? undefined : `Destination ${dirname(dest)} is not writable`;
}
