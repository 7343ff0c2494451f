import { basename, compilePattern, defineModule, encodeText, type Host, ModuleFailure } from '@understudy/core';
import { followLink } from '../shared/files/attributes.ts';
import { ManagedFiles } from '../shared/files/managed-files.ts';
import { BACKUP_PARAMETER, FILE_PARAMETERS, VALIDATE_PARAMETER } from '../shared/files/parameters.ts';
import { locate, PLACE_RETURNS, place } from '../shared/files/place.ts';
import { bytesSource } from '../shared/files/source.ts';
import { editValidation } from '../shared/files/validate.ts';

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
      remote_src: { type: 'boolean', default: true, description: 'The folder is on the host, not in `files/`.' },
      delimiter: { type: 'string', description: 'A line to put between fragments.' },
      regexp: { type: 'string', description: 'Only take the files whose names match.' },
      ignore_hidden: { type: 'boolean', default: false, description: 'Leave out files whose names start with a dot.' },
      decrypt: {
        type: 'boolean',
        default: true,
        description: 'Decrypt fragments on the controller that are vault files.',
      },
      ...BACKUP_PARAMETER,
      ...VALIDATE_PARAMETER,
      ...FILE_PARAMETERS,
    },
    required: ['src', 'dest'],
  },
  returns: PLACE_RETURNS,
  supportsCheckMode: true,
  supportsAsync: false,

  async run(context) {
    const { params, controller } = context;
    const { dest, remote_src: remote } = params;
    const from = remote ? context.host : controller.local;
    const src = remote ? await from.expandPath(params.src) : controller.findFile('files', params.src);
    const pattern = compilePattern(params.regexp ?? '');
    const paths = (await filesIn(from, src)).filter(
      (path) => pattern.search(basename(path)) && !(params.ignore_hidden && basename(path).startsWith('.')),
    );
    const read = async (path: string): Promise<Buffer> =>
      (!remote && params.decrypt ? controller.decryptFile(path) : undefined) ??
      (await from.readFile(path)) ??
      Buffer.alloc(0);
    const source = bytesSource(joinFragments(await Promise.all(paths.map(read)), params.delimiter), src);

    const files = new ManagedFiles(context);
    const validation = remote ? editValidation(params.validate) : undefined;
    const options = { ...params, force: true, follow: false, validation };
    const result = await place(files, source, await locate(files, dest, basename(src), options), options);
    return remote ? { ...result, path: undefined, src, dest, md5sum: await source.md5(), msg: 'OK' } : result;
  },
});

async function filesIn(host: Host, folder: string): Promise<string[]> {
  const info = await host.stat(folder, { follow: true });
  if (info === undefined) throw new ModuleFailure(`Source (${folder}) does not exist`);
  if (info.type !== 'directory') throw new ModuleFailure(`Source (${folder}) is not a directory`);
  const entries = await host.list(folder);
  const targets = await Promise.all(entries.map((entry) => followLink(host, entry.path, entry)));
  return entries.flatMap(({ path }, at) => (targets[at]?.info?.type === 'file' ? [path] : [])).sort();
}

/** Each fragment but the last ends in a newline, and so does the delimiter. */
export function joinFragments(fragments: readonly Buffer[], delimiter = ''): Buffer {
  const line = delimiter.replace(/\\(.)/g, (whole, letter: string) => ESCAPES[letter] ?? whole);
  const between = encodeText(line === '' || line.endsWith('\n') ? line : `${line}\n`);
  return Buffer.concat(
    fragments.flatMap((fragment, at) => {
      if (at === fragments.length - 1) return [fragment];
      return fragment.at(-1) === NEWLINE[0] ? [fragment, between] : [fragment, NEWLINE, between];
    }),
  );
}
