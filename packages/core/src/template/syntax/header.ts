import { UnderstudyError } from '../../errors/error.ts';
import { literalEval } from '../../values/literal.ts';
import { partition } from '../../values/strings.ts';
import { truthy } from '../../values/truth.ts';
import type { Syntax } from './tokenizer.ts';

const PREFIX = '#jinja2:';

/** Jinja's name for each part of the syntax. */
export const SYNTAX_SETTINGS = new Map<string, keyof Syntax>([
  ['block_start_string', 'blockStart'],
  ['block_end_string', 'blockEnd'],
  ['variable_start_string', 'variableStart'],
  ['variable_end_string', 'variableEnd'],
  ['comment_start_string', 'commentStart'],
  ['comment_end_string', 'commentEnd'],
  ['trim_blocks', 'trimBlocks'],
  ['lstrip_blocks', 'lstripBlocks'],
  ['keep_trailing_newline', 'keepTrailingNewline'],
  ['newline_sequence', 'newline'],
]);

/** Takes off a first line such as `#jinja2: trim_blocks: False`, and applies it. */
export function splitHeader(source: string, given: Syntax): { text: string; syntax: Syntax; headerLines: number } {
  if (!given.readsHeader || !source.startsWith(PREFIX)) return { text: source, syntax: given, headerLines: 0 };
  const [header, newline, text] = partition(source.slice(PREFIX.length), '\n');
  if (!newline) throw new UnderstudyError('template', `Missing newline after '${PREFIX}' override`);
  const changes = header.split(',').map((pair) => readSetting(pair, given));
  return { text, syntax: { ...given, ...Object.fromEntries(changes) }, headerLines: 1 };
}

function readSetting(pair: string, given: Syntax): [keyof Syntax, string | boolean] {
  const [name, colon, literal] = partition(pair, ':');
  const key = SYNTAX_SETTINGS.get(name.trim());
  if (colon && !key)
    throw new UnderstudyError('unsupported', `The ${PREFIX} setting '${name.trim()}' is not supported`);
  const value = literalEval(literal.trim());
  if (key && value !== undefined && typeof given[key] === 'boolean') return [key, truthy(value)];
  if (key && typeof value === 'string' && value !== '') return [key, value];
  throw new UnderstudyError(
    'template',
    `failed to parse jinja2 override '${pair}'. Did you use something different from colon as key-value separator?`,
  );
}
