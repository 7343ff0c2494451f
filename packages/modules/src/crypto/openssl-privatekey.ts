import { createPublicKey, type KeyObject } from 'node:crypto';
import {
  type DataObject,
  defineModule,
  describeKey,
  type ModuleContext,
  ModuleFailure,
  type ParamsOf,
} from '@understudy/core';
import { formatOf, type KeyFormat, parseRaw, serialize } from './keys/formats.ts';
import { CURRENT_CURVES, generateKey, KEY_TYPES, OLD_CURVES } from './keys/generate.ts';
import { IF_DIFFERENT, IF_UNREADABLE, REGENERATE_PARAMETER } from './keys/regeneration.ts';
import { DIFF_DIGESTS, OUTPUT_PARAMETERS, OUTPUT_RETURNS, Output, refuseMissingFolder, tryToRead } from './output.ts';
import { openKey } from './x509/sources.ts';

const parameters = {
  properties: {
    ...OUTPUT_PARAMETERS,
    type: { type: 'string', enum: KEY_TYPES, default: 'RSA', description: 'The algorithm.' },
    size: { type: 'integer', default: 4096, description: 'The bits of an RSA or DSA key.' },
    curve: { type: 'string', enum: [...CURRENT_CURVES, ...OLD_CURVES], description: 'The curve of an ECC key.' },
    passphrase: { type: 'string', secret: true, description: 'What the key is encrypted with.' },
    cipher: { type: 'string', default: 'auto', description: 'Only `auto`, which is AES-256.' },
    format: {
      type: 'string',
      enum: ['pkcs1', 'pkcs8', 'raw', 'auto', 'auto_ignore'],
      default: 'auto_ignore',
      description:
        '`auto` is `pkcs1` for the types that have it, and else `pkcs8`. `auto_ignore` also accepts any form that is there.',
    },
    format_mismatch: {
      type: 'string',
      enum: ['regenerate', 'convert'],
      default: 'regenerate',
      description: 'What becomes of a key in another form.',
    },
    regenerate: { ...REGENERATE_PARAMETER, default: 'full_idempotence' },
    mode: { description: 'The permissions. By default `0600`.' },
  },
  required: ['path'],
  requiredIf: [{ name: 'type', value: 'ECC', requires: ['curve'] }],
} as const;

type Params = ParamsOf<typeof parameters>;

export default defineModule({
  name: 'community.crypto.openssl_privatekey',
  summary: 'Makes a private key for TLS.',
  notes: [
    'The key is made, and an existing one is read, in the memory of the controller. It crosses the connection, where in Ansible it stays on the host.',
    'A DSA key with a passphrase needs `format: pkcs8`.',
  ],
  parameters,
  returns: {
    type: 'As given, like `size` and `curve`.',
    fingerprint: 'The digests of the public key.',
    privatekey: 'With `return_content`, the key. A raw one is in Base64.',
    ...OUTPUT_RETURNS,
  },
  supportsCheckMode: true,

  async run(context) {
    const params = { ...context.params, mode: context.params.mode ?? '0600' };
    await refuseMissingFolder(context.host, params.path);
    const output = await Output.open({ ...context, params });
    const old = params.state === 'present' ? output.content : undefined;
    const action = params.state === 'present' ? decide(old, params) : 'keep';
    const made =
      action === 'keep' || context.checkMode
        ? undefined
        : await make(context, action === 'convert' ? keyIn(old, params) : undefined);
    const outcome = await output.settle(made ?? action !== 'keep');

    const content = made ?? old;
    const key = keyIn(content, params);
    const text = content?.toString(formatOf(content) === 'raw' ? 'base64' : 'utf8');
    return {
      ...outcome,
      type: params.type,
      size: params.size,
      curve: params.type === 'ECC' ? params.curve : undefined,
      fingerprint: key ? describeKey(createPublicKey(key)).public_key_fingerprints : null,
      privatekey: params.return_content ? text || null : undefined,
      diff: { before: describe(old, params), after: describe(content, params) },
    };
  },
});

/** Undefined if it is broken, or the passphrase is not its own. */
function keyIn(content: Buffer | undefined, { passphrase, type }: Params): KeyObject | undefined {
  if (content && formatOf(content) === 'raw')
    return passphrase ? undefined : tryToRead(content, () => parseRaw(content, type));
  return tryToRead(content, (pem) => openKey(pem, passphrase));
}

/** Only what is public. */
function describe(content: Buffer | undefined, params: Params): DataObject {
  if (!content) return {};
  const key = formatOf(content) === 'raw' ? undefined : keyIn(content, params);
  if (!key) return { can_parse_key: false, key_is_consistent: null };
  const {
    public_key_type: type,
    public_key_data: public_data,
    ...rest
  } = describeKey(createPublicKey(key), DIFF_DIGESTS);
  return { can_parse_key: true, key_is_consistent: null, ...rest, type, public_data };
}

function wantedFormat({ format, type }: Params): KeyFormat {
  if (format !== 'auto' && format !== 'auto_ignore') return format;
  return ['RSA', 'DSA', 'ECC'].includes(type) ? 'pkcs1' : 'pkcs8';
}

function decide(content: Buffer | undefined, params: Params): 'keep' | 'convert' | 'generate' {
  const { regenerate, format_mismatch } = params;
  if (!content || params.force || regenerate === 'always') return 'generate';
  const key = keyIn(content, params);
  if (!key && regenerate === 'full_idempotence') return 'generate';
  if (!key)
    throw new ModuleFailure(
      `Unable to read the key. The key is protected with a another passphrase / no passphrase or broken. ${IF_UNREADABLE}`,
    );

  const { public_key_type: type, public_key_data: data } = describeKey(createPublicKey(key), []);
  const isAsAsked =
    type === params.type &&
    (data.size ?? params.size) === params.size &&
    (type !== 'ECC' || data.curve === params.curve);
  const hasOtherFormat = params.format !== 'auto_ignore' && formatOf(content) !== wantedFormat(params);
  if (regenerate === 'never' || (isAsAsked && !(hasOtherFormat && format_mismatch === 'regenerate')))
    return hasOtherFormat && format_mismatch === 'convert' ? 'convert' : 'keep';
  if (regenerate !== 'fail') return 'generate';
  throw new ModuleFailure(
    isAsAsked
      ? `Key has wrong format. ${IF_DIFFERENT} To convert the key, set \`format_mismatch\` to \`convert\`.`
      : `Key has wrong type and/or size. ${IF_DIFFERENT}`,
  );
}

/** The content of the file, for this key or else for a new one. */
async function make({ params, controller }: ModuleContext<Params>, existing: KeyObject | undefined): Promise<Buffer> {
  const { passphrase, cipher, curve } = params;
  if (passphrase && cipher !== 'auto')
    throw new ModuleFailure('Cryptography backend can only use "auto" for cipher option.');
  if (!existing && params.type === 'ECC' && OLD_CURVES.some((old) => old === curve))
    controller.warn(`Elliptic curves of type ${curve} should not be used for new keys!`);
  const content = serialize(existing ?? (await generateKey(params)), wantedFormat(params), passphrase);
  if (content) return content;
  throw new ModuleFailure(
    `Cryptography backend cannot serialize the private key in the required format "${params.format}"`,
  );
}
