import { wordsOf } from '../../shared/commands.ts';
import { linesWithEnds } from '../../shared/files/text-file.ts';

export type Entry = {
  readonly src?: string | undefined;
  readonly name: string;
  readonly fstype?: string | undefined;
  readonly opts: string;
  readonly dump: string;
  readonly passno: string;
};

function escapeField(field: string): string {
  return field.replace(/[\\ &\t\n]/g, (character) => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`);
}

/** The fields of a line, if it is about the entry's mount point. Swap areas share theirs, so their source counts. */
function fieldsIfAbout(line: string, { name, src }: Entry): string[] | undefined {
  const fields = wordsOf(line.replace(/(^|\s)#.*/, ''));
  const [source, point, type] = fields;
  if (fields.length < 4 || fields.length > 6 || point !== escapeField(name)) return undefined;
  if (point === 'none' && type === 'swap' && src !== undefined && source !== escapeField(src)) return undefined;
  return fields;
}

/** The table with the entry in it. Undefined when it has it already. */
export function withEntry(text: string, entry: Entry): string | undefined {
  const { src = '', name, fstype = '', opts, dump, passno } = entry;
  const wanted = [src, name, fstype, opts, dump, passno].map(escapeField).join(' ');
  const lines = linesWithEnds(text).map((line) => line.replace(/\n$/, ''));
  const found = lines.map((line) => fieldsIfAbout(line, entry)?.join(' '));
  if (found.includes(wanted) && found.every((line) => (line ?? wanted) === wanted)) return undefined;
  const edited = found.some(Boolean) ? lines.map((line, at) => (found[at] ? wanted : line)) : [...lines, wanted];
  return `${edited.join('\n')}\n`;
}

/** The table without the entry. Undefined when it does not have it. As in Ansible, only a line of six words is removed. */
export function withoutEntry(text: string, entry: Entry): string | undefined {
  const kept = linesWithEnds(text)
    .filter((line) => wordsOf(line).length !== 6 || !fieldsIfAbout(line, entry))
    .join('');
  return kept === text ? undefined : kept;
}
