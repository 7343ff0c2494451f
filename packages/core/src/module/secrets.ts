import { isDict, type Value } from '../values/value.ts';

/** Replaces secrets wherever they appear in a value, with the same marks as Ansible. */
export function maskSecrets(value: Value, secrets: readonly string[]): Value {
  if (Array.isArray(value)) return value.map((member) => maskSecrets(member, secrets));
  if (isDict(value)) return new Map([...value].map(([key, member]) => [key, maskSecrets(member, secrets)]));
  if (typeof value !== 'string' && typeof value !== 'number') return value;
  if (secrets.includes(String(value))) return 'VALUE_SPECIFIED_IN_NO_LOG_PARAMETER';
  return typeof value === 'string'
    ? secrets.reduce((text, secret) => text.replaceAll(secret, '********'), value)
    : value;
}
