import { createHash } from 'node:crypto';
import { type Dict, toDict } from '@understudy/core';
import { dig, textAt, withField } from '../fields.ts';
import { canonicalJson } from './apply.ts';

/** Kubernetes swaps these out of a hash, so that it spells no word. */
const SWAPS: Readonly<Record<string, string>> = { 0: 'g', 1: 'h', 3: 'k', a: 'm', e: 't' };

/** A ConfigMap or Secret with a hash of its content after its name. Other kinds stay as they are. */
export function withHashedName(object: Dict): Dict {
  const [kind, name] = [textAt(object, 'kind'), textAt(object, 'metadata', 'name')];
  if (!name || (kind !== 'ConfigMap' && kind !== 'Secret')) return object;
  const type = kind === 'Secret' ? (dig(object, 'type') ?? '') : undefined;
  const content = canonicalJson(toDict({ data: dig(object, 'data') ?? '', kind, name, type }));
  const hash = createHash('sha256').update(content).digest('hex').slice(0, 10);
  return withField(object, ['metadata', 'name'], `${name}-${hash.replace(/./g, (digit) => SWAPS[digit] ?? digit)}`);
}
