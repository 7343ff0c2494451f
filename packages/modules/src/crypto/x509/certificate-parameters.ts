import type { ParamsOf } from '@understudy/core';
import { OUTPUT_PARAMETERS } from '../output.ts';
import { PRIVATE_KEY_PARAMETERS } from './sources.ts';

export const NO_ACME = 'only the providers `selfsigned` and `ownca` are built in';

const VERSION = { type: 'integer', default: 3, enum: [3], description: 'The version of the format.' } as const;
const DIGEST = {
  type: 'string',
  default: 'sha256',
  description: 'The digest of the signature: `sha256`, `sha384` or `sha512`.',
} as const;
const NOT_BEFORE = {
  type: 'string',
  default: '+0s',
  description: 'When it becomes valid: from now, as `-1d`, or as `20300101000000Z`.',
} as const;
const NOT_AFTER = { type: 'string', default: '+3650d', description: 'When it expires, likewise.' } as const;
const KEY_IDENTIFIER = {
  type: 'string',
  default: 'create_if_not_provided',
  enum: ['create_if_not_provided', 'always_create', 'never_create'],
  description: "Whether to identify the key by its SHA-1, in place of the request's identifier or for want of one.",
} as const;

export const CERTIFICATE_PARAMETERS = {
  properties: {
    ...OUTPUT_PARAMETERS,
    provider: {
      type: 'string',
      enum: ['acme', 'ownca', 'selfsigned'],
      description: 'Who signs it. `acme` is refused.',
    },
    csr_path: {
      type: 'string',
      format: 'path',
      description: 'The request, on the host. It gives the subject and the extensions.',
    },
    csr_content: { type: 'string', description: 'Its text, in place of a file.' },
    ...PRIVATE_KEY_PARAMETERS,
    ignore_timestamps: {
      type: 'boolean',
      default: true,
      description: 'Keep a certificate that differs only in its times.',
    },
    selfsigned_version: VERSION,
    selfsigned_digest: DIGEST,
    selfsigned_not_before: { ...NOT_BEFORE, aliases: ['selfsigned_notBefore'] },
    selfsigned_not_after: { ...NOT_AFTER, aliases: ['selfsigned_notAfter'] },
    selfsigned_create_subject_key_identifier: KEY_IDENTIFIER,
    ownca_path: { type: 'string', format: 'path', description: "The authority's certificate, on the host." },
    ownca_content: { type: 'string', description: 'Its text, in place of a file.' },
    ownca_privatekey_path: {
      ...PRIVATE_KEY_PARAMETERS.privatekey_path,
      description: "The authority's private key, on the host.",
    },
    ownca_privatekey_content: PRIVATE_KEY_PARAMETERS.privatekey_content,
    ownca_privatekey_passphrase: PRIVATE_KEY_PARAMETERS.privatekey_passphrase,
    ownca_version: VERSION,
    ownca_digest: DIGEST,
    ownca_not_before: NOT_BEFORE,
    ownca_not_after: NOT_AFTER,
    ownca_create_subject_key_identifier: KEY_IDENTIFIER,
    ownca_create_authority_key_identifier: {
      type: 'boolean',
      default: true,
      description: "Identify the authority's key.",
    },
    acme_accountkey_path: { type: 'string', unsupported: NO_ACME },
    acme_challenge_path: { type: 'string', unsupported: NO_ACME },
    acme_chain: { type: 'boolean', default: false, unsupported: NO_ACME },
    acme_directory: { type: 'string', unsupported: NO_ACME },
  },
  required: ['path'],
  requiredIf: [{ name: 'state', value: 'present', requires: ['provider'] }],
  mutuallyExclusive: [
    ['csr_path', 'csr_content'],
    ['privatekey_path', 'privatekey_content'],
    ['ownca_path', 'ownca_content'],
    ['ownca_privatekey_path', 'ownca_privatekey_content'],
  ],
} as const;

export type CertificateParams = ParamsOf<typeof CERTIFICATE_PARAMETERS>;
