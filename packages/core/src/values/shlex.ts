import { fault } from './fault.ts';

const PIECE = /([ \t\r\n]+)|'([^']*)'|"([^"\\]*(?:\\.[^"\\]*)*)"|\\(.)|(#)|([^ \t\r\n'"\\#]+)/sy;

/** Python's `shlex.split`. With `comments`, an unquoted `#` ends the line, even inside a word. */
export function shlexSplit(text: string, options: { readonly comments?: boolean } = {}): string[] {
  const words: string[] = [];
  let inWord = false;
  for (let at = 0; at < text.length; ) {
    PIECE.lastIndex = at;
    const match = PIECE.exec(text);
    if (!match) throw fault(text[at] === '\\' ? 'No escaped character' : 'No closing quotation');
    const [whole, space, single, double, escaped, hash] = match;
    const comment = hash !== undefined && options.comments === true;
    at = comment ? text.indexOf('\n', at) + 1 || text.length : at + whole.length;
    const piece = single ?? double?.replace(/\\(["\\])/g, '$1') ?? escaped ?? whole;
    const isGap = space !== undefined || comment;
    if (!isGap) words.push(inWord ? words.pop() + piece : piece);
    inWord = !isGap;
  }
  return words;
}

/** Python's `shlex.quote`. */
export function shellQuote(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'"'"'`)}'`;
}
