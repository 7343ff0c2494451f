// The requests of `BulkFiles`, in which one process serves many files.
import type { FileAttributes, FileOwners, NewFile } from '../host.ts';
import { HostError } from '../host-error.ts';
import { partialName } from '../paths.ts';
import { octal, pathWord, pathWords, printing, word } from './quote.ts';
import { ownership } from './scripts.ts';

/** The files are made in a partial folder, so that one `chown`, one `chmod` for each mode and one `mv` serve them all. */
export function createFilesScript(folder: string, files: readonly NewFile[], owners: FileOwners): string {
  const inside = (some: readonly NewFile[]): string => some.map(({ name }) => `"$_u_partial"/${word(name)}`).join(' ');
  const modes = new Set(files.flatMap(({ mode }) => mode ?? []));
  const originals = files.flatMap(({ name, content }) =>
    'hostFolder' in content ? `${content.hostFolder}/${name}` : [],
  );
  return [
    `_u_begin_folder ${pathWord(partialName(`${folder}/name`))}`,
    ...files.flatMap((file) => (Buffer.isBuffer(file.content) ? `${printing(file.content)} >${inside([file])}` : [])),
    ...(originals.length > 0 ? [`cp ${pathWords(originals)} "$_u_partial"`] : []),
    ...(ownership(owners) ? [`chown -- ${word(ownership(owners))} ${inside(files)}`] : []),
    ...Array.from(modes, (mode) => `chmod ${octal(mode)} ${inside(files.filter((file) => file.mode === mode))}`),
    `mv -f ${inside(files)} ${pathWord(`${folder}/`)}`,
    '_u_discard',
  ].join(' &&\n');
}

export function attributesOfAllScript(paths: readonly string[], attributes: FileAttributes): string {
  const mode = attributes.mode === undefined ? '' : octal(attributes.mode);
  return `_u_set_all ${word(ownership(attributes))} '${mode}' ${pathWords(paths)}`;
}

export function copyTreeScript(from: string, to: string, follow: boolean): string {
  return `_u_copy_tree ${follow ? '-L' : '-P'} ${pathWords([from, partialName(to), to])}`;
}

/** Cuts the reply to `_u_read_all` by the sizes that it begins with. They do not add up if a file is growing, or is the kernel's. */
export function splitContents(reply: Buffer): Buffer[] {
  let end = reply.indexOf(0) + 1;
  const lines = reply.toString('latin1', 0, end).split('\n').slice(0, -1);
  const contents = lines.map((line) => {
    const start = end;
    end += Number(line);
    return reply.subarray(start, end);
  });
  if (end !== reply.length) throw new HostError('EIO', '', 'A file has another size than it was said to have');
  return contents;
}
