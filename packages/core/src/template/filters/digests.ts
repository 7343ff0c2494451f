import { createHash, getHashes } from 'node:crypto';
import { Bytes, toText } from '../../values/bytes.ts';
import { decodeAs, encodeAs, expectUnicode } from '../../values/encodings.ts';
import { fault } from '../../values/fault.ts';
import { Secret } from '../../values/marked.ts';
import { toStr, typeName } from '../../values/repr.ts';
import { expectText, optional } from '../../values/signature.ts';
import { decodeText, encodeText } from '../../values/text.ts';
import { truthy } from '../../values/truth.ts';
import { unmarked, type Value } from '../../values/value.ts';
import { isVaulted, Vault } from '../../vault/vault.ts';
import { aliased, contextual, type PluginTable, pure } from '../context.ts';

const ANSIBLE_NAMESPACE = '361E6D51-FAEC-444A-9079-341386DA8E2E';

const bytesOf = (value: Value): Buffer => (value instanceof Bytes ? value.buffer : encodeText(toStr(value)));

function digest(value: Value, type: Value = 'sha1'): string {
  const name = toStr(type)
    .toLowerCase()
    .replace('_', '-')
    .replace(/^blake2b$/, '$&512')
    .replace(/^blake2s$/, '$&256');
  if (!getHashes().includes(name)) throw fault(`unsupported hash type ${toStr(type)}`);
  return createHash(name).update(bytesOf(value)).digest('hex');
}

/** A version 5 UUID. */
function toUuid(value: Value, namespace: Value = ANSIBLE_NAMESPACE): string {
  const hex = toStr(namespace).replace(/urn:|uuid:|[{}-]/g, '');
  if (!/^[\da-f]{32}$/i.test(hex))
    throw fault(`Invalid value '${toStr(namespace)}' for 'namespace': badly formed hexadecimal UUID string`);
  const bytes = createHash('sha1')
    .update(hex, 'hex')
    .update(expectUnicode(toText(value)))
    .digest();
  bytes[6] = (bytes.readUInt8(6) & 0x0f) | 0x50;
  bytes[8] = (bytes.readUInt8(8) & 0x3f) | 0x80;
  return bytes.toString('hex', 0, 16).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

function encode64(value: Value, encoding: Value = 'utf-8', urlSafe?: Value): string {
  const text = (
    value instanceof Bytes ? value.buffer : encodeAs(toStr(value), expectText(encoding), 'surrogateescape')
  ).toString('base64');
  return truthy(urlSafe) ? text.replaceAll('+', '-').replaceAll('/', '_') : text;
}

/** Like Python, this skips foreign characters but insists on the padding. */
function decode64(value: Value, encoding: Value = 'utf-8', urlSafe?: Value): string {
  const text = toStr(value).replace(truthy(urlSafe) ? /[^\w+/=-]/g : /[^A-Za-z\d+/=]/g, '');
  const decoded = (digits: string): string => decodeAs(Buffer.from(digits, 'base64'), expectText(encoding));
  // Padding ends the text where it completes a group of four, and is passed over elsewhere.
  let digits = '';
  for (const [, run = '', padding = ''] of text.matchAll(/([^=]*)(=*)/g)) {
    digits += run;
    if (digits.length % 4 >= 2 && (digits.length % 4) + padding.length >= 4) return decoded(digits);
  }
  if (digits.length % 4 !== 0) throw fault('Incorrect padding');
  return decoded(digits);
}

function vaultOf(secret: Value, id: Value): Vault {
  const password = unmarked(secret);
  if (typeof password !== 'string')
    throw fault(`Secret passed is required to be a string, instead we got: ${typeName(secret)}`, secret);
  return new Vault([{ id: truthy(id) ? toStr(id) : 'default', password: encodeText(password) }]);
}

const unvault = pure('vault secret vault_id?', (value, secret, id = 'filter_default') => {
  const [text, vault] = [value instanceof Secret ? value.ciphertext : expectText(value), vaultOf(secret, id)];
  return isVaulted(text) ? decodeText(vault.decrypt(text)) : text;
});

const vault = contextual(
  'data secret salt? vault_id? wrap_object?',
  ({ outside, environment }, value, secret, salt = null, id = 'filter_default', wrap = false) => {
    const [plain, keys] = [encodeText(expectText(value)), vaultOf(secret, id)];
    if (isVaulted(plain)) throw fault('Unable to encrypt: input is already encrypted');
    const ciphertext = outside.once('vault', () => keys.encrypt(plain, undefined, optional(salt, bytesOf)));
    if (!truthy(wrap)) return ciphertext;
    // Up to 2.18 such a value has no password to open it with, so its text is the encrypted one.
    return environment.dialect.revisedPlugins
      ? new Secret(ciphertext, () => decodeText(plain), 'str')
      : new Secret(ciphertext, () => ciphertext, 'AnsibleVaultEncryptedUnicode');
  },
);

export const DIGEST_FILTERS: PluginTable = {
  ...aliased(
    'checksum sha1',
    pure('data', (value) => digest(value)),
  ),
  b64decode: pure('string encoding? urlsafe?', decode64),
  b64encode: pure('string encoding? urlsafe?', encode64),
  hash: pure('data hashtype?', digest),
  md5: pure('data', (value) => digest(value, 'md5')),
  to_uuid: pure('string namespace?', toUuid),
  unvault,
  vault,
};
