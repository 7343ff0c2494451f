import { fault } from './fault.ts';

export interface CsvOptions {
  /** One character. */
  readonly delimiter: string;
  readonly skipInitialSpace?: boolean;
  /** Refuses text after a closing quote, and a quote that is never closed. */
  readonly strict?: boolean;
}

/** The rows of a text, by the rules of Python's csv module. A blank line is a row without fields. */
export function readCsv(text: string, { delimiter, skipInitialSpace = false, strict = false }: CsvOptions): string[][] {
  if ([...delimiter].length !== 1) throw fault('"delimiter" must be a 1-character string');
  const separator = `\\u{${delimiter.codePointAt(0)?.toString(16)}}`;
  const field = new RegExp(
    `${skipInitialSpace ? ' *' : ''}(?:"((?:[^"]|"")*)("|$))?([^${separator}\\r\\n]*)(${separator}|\\r*\\n|\\r|$)`,
    'uy',
  );
  const rows: string[][] = [];
  let row: string[] = [];
  while (field.lastIndex < text.length || row.length > 0) {
    const [whole = '', quoted = '', closing, plain = '', end = ''] = field.exec(text) ?? [];
    if (strict && closing === '') throw fault('unexpected end of data');
    if (strict && closing && plain) throw fault(`'${delimiter}' expected after '"'`);
    const isBlankLine = row.length === 0 && whole === end && end !== delimiter;
    if (!isBlankLine) row.push(quoted.replaceAll('""', '"') + plain);
    if (end === delimiter) continue;
    rows.push(row);
    row = [];
  }
  return rows;
}
