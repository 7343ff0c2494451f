import { hasCode, UnderstudyError } from '../errors/error.ts';
import { fromJson } from '../values/json.ts';
import { UnsafeText, VaultedText } from '../values/marked.ts';
import { isDict, type Value } from '../values/value.ts';
import { type ConstructOptions, Constructor } from './construct.ts';
import { placementOf, SourceText } from './origins.ts';
import { parseDocuments, syntaxError } from './parse.ts';
import { readQuickly } from './quick.ts';

export interface LoadOptions extends ConstructOptions {
  /** For origins and messages. */
  readonly file: string;
}

/** The one document in a text, as Ansible reads it; null when there is none. */
export function loadYaml(text: string, options: LoadOptions): Value {
  return reading(text, options, (source) => {
    const json = options.plain ? undefined : tryJson(source);
    if (json === undefined) return readYaml(source, options);
    if (!(json instanceof UnderstudyError)) return json;
    try {
      return readYaml(source, options);
    } catch (error) {
      throw hasCode(error, 'parse')
        ? error.withMessage(`${error.message}\nIt is not valid JSON: ${json.message}`)
        : error;
    }
  });
}

function readYaml(source: SourceText, options: LoadOptions): Value {
  const plain = readQuickly(source);
  if (plain !== undefined) return plain;
  const [root = null, ...others] = parseDocuments(source);
  if (others.length === 0) return new Constructor(source, options).value(root);
  throw syntaxError('expected a single document in the stream, but found another', source, others[0]?.range[0] ?? 0);
}

export function loadAllYaml(text: string, options: LoadOptions): Value[] {
  return reading(text, options, (source) =>
    parseDocuments(source).map((root) => new Constructor(source, options).value(root)),
  );
}

function reading<T>(text: string, { file }: LoadOptions, read: (source: SourceText) => T): T {
  try {
    return read(new SourceText(file, text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n')));
  } catch (error) {
    if (error instanceof UnderstudyError) error.origin ??= { file };
    throw error;
  }
}

/** For a text that starts as JSON does: its value, or what is wrong with it. */
function tryJson(source: SourceText): Value | UnderstudyError | undefined {
  if (!/^\s*(?:[[{"\d]|-\d)/.test(source.text)) return undefined;
  try {
    const value = fromJson(source.text, (container, key, offset) =>
      placementOf(container, source, offset).members.set(key, offset),
    );
    return source.text.includes('"__ansible_') ? reviveMarks(value) : value;
  } catch (error) {
    if (hasCode(error, 'template')) return error;
    throw error;
  }
}

/** JSON has no tags, so Ansible writes `!vault` and `!unsafe` text there as dicts of one key. */
function reviveMarks(value: Value): Value {
  if (Array.isArray(value)) return value.map(reviveMarks);
  if (!isDict(value)) return value;
  const [vaulted, unsafe] = [value.get('__ansible_vault'), value.get('__ansible_unsafe')];
  if (typeof vaulted === 'string') return new VaultedText(vaulted);
  if (typeof unsafe === 'string') return new UnsafeText(unsafe);
  for (const [key, member] of value) value.set(key, reviveMarks(member));
  return value;
}
