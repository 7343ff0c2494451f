import type { ParamsOf } from '@understudy/core';
import { OUTPUT_PARAMETERS } from '../output.ts';
import { PRIVATE_KEY_PARAMETERS } from './sources.ts';

const text = <const Aliases extends readonly string[]>(description: string, ...aliases: Aliases) =>
  ({ type: 'string', description, aliases }) as const;
const list = <const Aliases extends readonly string[]>(description: string, ...aliases: Aliases) =>
  ({ type: 'array', items: { type: 'string' }, description, aliases }) as const;
const critical = <const Aliases extends readonly string[]>(...aliases: Aliases) =>
  ({ type: 'boolean', default: false, description: 'Mark that as critical.', aliases }) as const;

/** In the order of their bits, from 1. */
export const REVOCATION_REASONS = [
  'key_compromise',
  'ca_compromise',
  'affiliation_changed',
  'superseded',
  'cessation_of_operation',
  'certificate_hold',
  'privilege_withdrawn',
  'aa_compromise',
] as const;

export const REQUEST_PARAMETERS = {
  properties: {
    ...OUTPUT_PARAMETERS,
    ...PRIVATE_KEY_PARAMETERS,
    digest: {
      type: 'string',
      default: 'sha256',
      description: 'The digest of the signature: `sha256`, `sha384` or `sha512`.',
    },
    version: { type: 'integer', default: 1, enum: [1], description: 'The version of the format.' },
    subject: {
      type: 'object',
      description: 'Parts of the subject by their names, each with a value or a list of values.',
    },
    subject_ordered: {
      type: 'array',
      items: { type: 'object' },
      description: 'The whole subject, a part at a time, where order matters.',
    },
    country_name: text("The subject's country.", 'C', 'countryName'),
    state_or_province_name: text('Its state or province.', 'ST', 'stateOrProvinceName'),
    locality_name: text('Its town.', 'L', 'localityName'),
    organization_name: text('Its organization.', 'O', 'organizationName'),
    organizational_unit_name: text('Its unit there.', 'OU', 'organizationalUnitName'),
    common_name: text('Its name.', 'CN', 'commonName'),
    email_address: text('Its e-mail address.', 'E', 'emailAddress'),
    subject_alt_name: list(
      'Its other names, each after `DNS:`, `IP:`, `email:`, `URI:`, `RID:`, `dirName:` or `otherName:`.',
      'subjectAltName',
    ),
    subject_alt_name_critical: critical('subjectAltName_critical'),
    use_common_name_for_san: {
      type: 'boolean',
      default: true,
      aliases: ['useCommonNameForSAN'],
      description: 'Without other names, make the common name one.',
    },
    key_usage: list('What the key may do, such as `digitalSignature`.', 'keyUsage'),
    key_usage_critical: critical('keyUsage_critical'),
    extended_key_usage: list('What it is for, such as `serverAuth`.', 'extKeyUsage', 'extendedKeyUsage'),
    extended_key_usage_critical: critical('extKeyUsage_critical', 'extendedKeyUsage_critical'),
    basic_constraints: list('`CA:TRUE` or `CA:FALSE`, and `pathlen:N`.', 'basicConstraints'),
    basic_constraints_critical: critical('basicConstraints_critical'),
    ocsp_must_staple: {
      type: 'boolean',
      default: false,
      aliases: ['ocspMustStaple'],
      description: 'Require a stapled OCSP answer.',
    },
    ocsp_must_staple_critical: critical('ocspMustStaple_critical'),
    name_constraints_permitted: list('The names that this authority may certify.'),
    name_constraints_excluded: list('Those that it may not.'),
    name_constraints_critical: critical(),
    create_subject_key_identifier: { type: 'boolean', default: false, description: 'Identify the key by its SHA-1.' },
    subject_key_identifier: text('Identify it by these bytes, in hexadecimal.'),
    authority_key_identifier: text("The identifier of the authority's key, in hexadecimal."),
    authority_cert_issuer: list("The names of the issuer of the authority's certificate."),
    authority_cert_serial_number: text('The serial number of that certificate, in decimal.'),
    crl_distribution_points: {
      type: 'array',
      description: 'Where lists of revoked certificates are.',
      items: {
        type: 'object',
        properties: {
          full_name: list('The names of one, such as its `URI:`.'),
          relative_name: list("Its name below its issuer's, as `CN=name`."),
          crl_issuer: list('The names of its issuer.'),
          reasons: {
            type: 'array',
            items: { type: 'string', enum: REVOCATION_REASONS },
            description: 'The reasons that it covers.',
          },
        },
        mutuallyExclusive: [['full_name', 'relative_name']],
        requiredOneOf: [['full_name', 'relative_name', 'crl_issuer']],
      },
    },
  },
  required: ['path'],
  requiredTogether: [['authority_cert_issuer', 'authority_cert_serial_number']],
  mutuallyExclusive: [
    ['privatekey_path', 'privatekey_content'],
    ['subject', 'subject_ordered'],
  ],
  requiredIf: [{ name: 'state', value: 'present', requires: ['privatekey_path', 'privatekey_content'], any: true }],
} as const;

export type RequestParams = ParamsOf<typeof REQUEST_PARAMETERS>;
