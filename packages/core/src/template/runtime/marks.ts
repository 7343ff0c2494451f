import { Bytes } from '../../values/bytes.ts';
import { DateTime } from '../../values/datetime.ts';
// Where marked text (values/marked.ts) comes into a render, and how it leaves.
import type { Dialect } from '../../values/dialect.ts';
import { fault } from '../../values/fault.ts';
import type { VaultedText } from '../../values/marked.ts';
import { KeptText, Secret } from '../../values/marked.ts';
import { Markup } from '../../values/markup.ts';
import { typeName } from '../../values/repr.ts';
import { decodeText } from '../../values/text.ts';
import { MarkedText, PyObject, Range, unmarked, type Value } from '../../values/value.ts';
import type { Binding, Rendered } from '../api.ts';
import type { FixedEnvironment } from '../context.ts';
import { OMIT, OMITTED } from '../omit.ts';
import { looksLikeData } from './results.ts';
import { mapLeaves, mapMembers, settle, untupled, withoutBlanks, withoutOmitted, withoutViews } from './values.ts';

/** Text that is to stay text. It needs a mark only where the dialect might read it back as data. */
export function keptText(text: string, { readsBack }: Dialect): Value {
  return readsBack === 'literals' || (readsBack === 'containers' && looksLikeData(text)) ? new KeptText(text) : text;
}

export function secretOf({ ciphertext, origin }: VaultedText, { vault, dialect }: FixedEnvironment): Secret {
  const decrypt = (): string => decodeText(vault.decrypt(ciphertext, origin));
  return new Secret(ciphertext, decrypt, dialect.revisedPlugins ? 'str' : 'AnsibleVaultEncryptedUnicode');
}

/** A binding's value as templates see it. */
export function markedValueOf({ value, marked }: Binding): Value {
  return marked ?? value;
}

/** From 2.19, a result may hold only the types that a variable can. */
function storable(value: Value): Value {
  if (value instanceof Markup) return value.text;
  const isData = [MarkedText, DateTime, Bytes].some((type) => value instanceof type);
  if (value instanceof Range || (value instanceof PyObject && !isData))
    throw fault(`Type '${typeName(value)}' is unsupported for variable storage.`);
  return mapMembers(untupled(value), storable);
}

/** The result of a render as plain data, and beside it the marks that it had. */
export function finished(result: Value, trusted: boolean, dialect: Dialect): Rendered {
  if (typeof result !== 'object') return { value: result, trusted };
  if (result === OMITTED) return { value: OMIT, trusted };
  const typed = dialect.keepsTypes ? withoutOmitted(withoutBlanks(settle(result))) : result;
  const marked = dialect.defersErrors ? storable(typed) : withoutViews(typed);
  const value = mapLeaves(marked, unmarked);
  return value === marked ? { value, trusted } : { value, trusted, marked };
}
