import {
  basename,
  compilePattern,
  defineModule,
  encodeText,
  type FileInfo,
  type Host,
  ModuleFailure,
  type ModuleResult,
} from '@understudy/core';
import { ManagedFiles } from '../shared/files/managed-files.ts';
import { readEach } from '../shared/files/many-files.ts';
import { BACKUP_PARAMETER, FILE_PARAMETERS, type FileParams, VALIDATE_PARAMETER } from '../shared/files/parameters.ts';
import { contentDiff, failingWith, install, locate, PLACE_RETURNS, refuseBadPath } from '../shared/files/place.ts';
import { bytesSource, type Source } from '../shared/files/source.ts';
import { editValidation, validated } from '../shared/files/validate.ts';

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', '\\': '\\' };
const NEWLINE = Buffer.from('\n');

export default defineModule({
  name: 'ansible.builtin.assemble',
  summary: 'Joins the files of a folder, in the order of their names, into one file.',
  notes: ['The fragments pass through the memory of the controller.'],
  parameters: {
    properties: {
      src: { type: 'string', description: 'The folder of fragments.' },
      dest: { type: 'string', format: 'path', description: 'The file to write.' },
      remote_src: {
        type: 'boolean',
        default: true,
        takesNull: true,
        description: 'The folder is on the host, not in `files/`.',
      },
      delimiter: { type: 'string', description: 'A line to put between fragments.' },
      regexp: { type: 'string', description: 'Only take the files whose names match.' },
      ignore_hidden: { type: 'boolean', default: false, description: 'Leave out files whose names start with a dot.' },
      decrypt: {
        type: 'boolean',
        default: true,
        takesNull: true,
        description: 'Decrypt fragments on the controller that are vault files.',
      },
      ...BACKUP_PARAMETER,
      ...VALIDATE_PARAMETER,
      ...FILE_PARAMETERS,
    },
    required: ['src', 'dest'],
  },
  returns: { ...PLACE_RETURNS, validation: 'The exit code and output of `validate`, for a folder on the host.' },
  supportsAsync: false,
  plan: 'overlay',

  async run(context) {
    const { params, controller, signal } = context;
    const { dest, remote_src: remote } = params;
    const from = remote ? context.host : controller.local;
    const src = remote ? await from.expandPath(params.src) : controller.findFile('files', params.src);
    const candidates = await filesIn(from, src);
    const pattern = compilePattern(params.regexp ?? '').interruptible(signal);
    const chosen: FileInfo[] = [];
    for (const info of candidates) {
      const name = basename(info.path);
      if (!(params.ignore_hidden && name.startsWith('.')) && (await pattern.search(name))) chosen.push(info);
    }
    const contents = readEach(from, chosen);
    const fragments: Buffer[] = [];
    for (const { path } of chosen) {
      // Asking again for one that could not be read gives the reason.
      const stored = (await contents.next()).value ?? (await from.readFile(path)) ?? Buffer.alloc(0);
      fragments.push((!remote && params.decrypt ? controller.decryptFile(path) : undefined) ?? stored);
    }
    const source = bytesSource(joinFragments(fragments, delimiterLine(params.delimiter ?? '', remote)), src);

    const files = new ManagedFiles(context);
    if (remote) return write(files, source, params);
    const options = { ...params, force: true, follow: false };
    const destination = await locate(files, dest, 'src', options);
    await refuseBadPath(context.host, destination);
    const isIndirect = destination.path !== dest;
    const diff = context.diffMode ? await contentDiff(files, source, { ...destination, isIndirect }) : undefined;
    return { diff, ...(await install(files, source, destination, options).catch(failingWith({ diff }))) };
  },
});

/** Fragments on the host make a file that is compared through a link, and that never goes into a folder. */
async function write(
  files: ManagedFiles,
  source: Source,
  params: FileParams & { readonly dest: string; readonly backup: boolean; readonly validate?: string },
): Promise<ModuleResult> {
  const { host } = files;
  const { dest, validate } = params;
  const [info, existing] = await Promise.all([host.stat(dest), host.stat(dest, { follow: true, checksum: 'sha1' })]);
  if (existing?.type === 'directory') throw new ModuleFailure(`attempted to take checksum of directory: ${dest}`);
  const result = { src: source.path, dest, checksum: source.sha1, md5sum: await source.md5(), msg: 'OK' };
  if (info && existing?.checksum === source.sha1) {
    const outcome = await files.ensure(info, params);
    return { ...result, changed: outcome.changed, ...(await files.resultKeys(outcome.info)) };
  }
  const check = editValidation(validate);
  const validation = check && (await validated(host, source.content, {}, check)).result;
  const backup_file = params.backup && existing ? await files.backUp(dest) : undefined;
  const written = await files.replace(dest, source.content, {
    existing,
    foreignMode: 0o600,
    wanted: params,
    backupFile: backup_file,
  });
  return {
    ...result,
    changed: true,
    validation: validation && { ...validation },
    backup_file,
    ...(await files.resultKeys(written)),
  };
}

async function filesIn(host: Host, folder: string): Promise<FileInfo[]> {
  const info = await host.stat(folder, { follow: true });
  if (info === undefined) throw new ModuleFailure(`Source (${folder}) does not exist`);
  if (info.type !== 'directory') throw new ModuleFailure(`Source (${folder}) is not a directory`);
  const entries = await host.list(folder, { follow: true });
  return entries.filter(({ type }) => type === 'file').sort((one, other) => (one.path < other.path ? -1 : 1));
}

/** As in Ansible, between fragments of the controller it gets a newline even if it has one. */
function delimiterLine(delimiter: string, remote: boolean): Buffer {
  const line = delimiter.replace(/\\(.)/g, (whole, letter: string) => ESCAPES[letter] ?? whole);
  return encodeText(line === '' || (remote && line.endsWith('\n')) ? line : `${line}\n`);
}

/** Each fragment but the last ends in a newline. */
function joinFragments(fragments: readonly Buffer[], between: Buffer): Buffer {
  return Buffer.concat(
    fragments.flatMap((fragment, at) => {
      if (at === fragments.length - 1) return [fragment];
      return fragment.at(-1) === NEWLINE[0] ? [fragment, between] : [fragment, NEWLINE, between];
    }),
  );
}
