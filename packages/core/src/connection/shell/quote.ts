import { UnderstudyError } from '../../errors/error.ts';
import { encodeText } from '../../values/text.ts';

/**
 * Requests are built as strings with one character for each byte, and sent as latin1, so that
 * names and contents which are not UTF-8 arrive as they are.
 */
function bytesOf(text: string | Buffer): string {
  if (typeof text !== 'string') return text.toString('latin1');
  return /^[\0-\x7f]*$/.test(text) ? text : encodeText(text).toString('latin1');
}

function singleQuoted(bytes: string): string {
  return `'${bytes.replaceAll("'", "'\\''")}'`;
}

/** One word of a request. */
export function word(text: string): string {
  if (text.includes('\0')) throw new UnderstudyError('failed', 'embedded null byte');
  return singleQuoted(bytesOf(text));
}

export function words(texts: readonly string[]): string {
  return texts.map(word).join(' ');
}

/** A path that no tool takes for an option, and that `cd` does not look up on CDPATH. */
export function anchored(path: string): string {
  return path === '' || path.startsWith('/') ? path : `./${path}`;
}

export function pathWord(path: string): string {
  return word(anchored(path));
}

/** How many paths one process is given: well within any system's limit on arguments. */
export const MOST_PATHS = 200;

export function pathWords(paths: readonly string[]): string {
  return paths.map(pathWord).join(' ');
}

const FORMAT_ESCAPES: Readonly<Record<string, string>> = { '%': '%%', '\\': '\\\\', '\0': '\\000', '-': '\\055' };

/** A command that prints these bytes. `printf` is built in, so they appear in no process's arguments. */
export function printing(content: string | Buffer): string {
  return `printf ${singleQuoted(bytesOf(content).replace(/[%\\\0]|^-/g, (byte) => FORMAT_ESCAPES[byte] ?? byte))}`;
}

/** Five digits, since GNU chmod keeps a folder's setgid bit when it is given fewer. */
export function octal(mode: number): string {
  return mode.toString(8).padStart(5, '0');
}
