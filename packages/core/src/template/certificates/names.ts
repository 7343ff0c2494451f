import { decodeAs } from '../../values/encodings.ts';
import { Network } from '../addresses/network.ts';
import { childrenOf, type Element, identifierOf, integerOf } from './der.ts';

const BMP_STRING = 0x1e;

/** OpenSSL's long names for the identifiers that certificates commonly hold. Others are shown by number. */
const NAMES = new Map(
  Object.entries({
    '2.5.4.3': 'commonName',
    '2.5.4.4': 'surname',
    '2.5.4.5': 'serialNumber',
    '2.5.4.6': 'countryName',
    '2.5.4.7': 'localityName',
    '2.5.4.8': 'stateOrProvinceName',
    '2.5.4.9': 'streetAddress',
    '2.5.4.10': 'organizationName',
    '2.5.4.11': 'organizationalUnitName',
    '2.5.4.12': 'title',
    '2.5.4.15': 'businessCategory',
    '2.5.4.17': 'postalCode',
    '2.5.4.42': 'givenName',
    '1.2.840.113549.1.9.1': 'emailAddress',
    '0.9.2342.19200300.100.1.1': 'userId',
    '0.9.2342.19200300.100.1.25': 'domainComponent',
    '1.2.840.113549.1.1.4': 'md5WithRSAEncryption',
    '1.2.840.113549.1.1.5': 'sha1WithRSAEncryption',
    '1.2.840.113549.1.1.10': 'rsassaPss',
    '1.2.840.113549.1.1.11': 'sha256WithRSAEncryption',
    '1.2.840.113549.1.1.12': 'sha384WithRSAEncryption',
    '1.2.840.113549.1.1.13': 'sha512WithRSAEncryption',
    '1.2.840.10045.4.1': 'ecdsa-with-SHA1',
    '1.2.840.10045.4.3.2': 'ecdsa-with-SHA256',
    '1.2.840.10045.4.3.3': 'ecdsa-with-SHA384',
    '1.2.840.10045.4.3.4': 'ecdsa-with-SHA512',
    '1.3.101.112': 'ed25519',
    '1.3.101.113': 'ed448',
    '2.5.29.37.0': 'Any Extended Key Usage',
    '1.3.6.1.5.5.7.3.1': 'TLS Web Server Authentication',
    '1.3.6.1.5.5.7.3.2': 'TLS Web Client Authentication',
    '1.3.6.1.5.5.7.3.3': 'Code Signing',
    '1.3.6.1.5.5.7.3.4': 'E-mail Protection',
    '1.3.6.1.5.5.7.3.8': 'Time Stamping',
    '1.3.6.1.5.5.7.3.9': 'OCSP Signing',
  }),
);

export function nameOf(identifier: Element | undefined): string {
  return NAMES.get(identifierOf(identifier)) ?? identifierOf(identifier);
}

/** The parts of a subject or an issuer, in order. */
export function distinguishedName(name: Element | undefined): [string, string][] {
  return childrenOf(name)
    .flatMap(childrenOf)
    .map(childrenOf)
    .map(([type, value]) => [
      nameOf(type),
      value ? decodeAs(value.content, value.tag === BMP_STRING ? 'utf-16-be' : 'utf-8') : '',
    ]);
}

export const colonHex = (bytes: Buffer): string => bytes.toString('hex').replace(/..(?!$)/g, '$&:');

/** An alternative name, as in `DNS:example.test`. */
export function generalName(name: Element): string {
  const { tag, content } = name;
  const kind = tag & 0x1f;
  const textual = { 1: 'email', 2: 'DNS', 6: 'URI' }[kind];
  if (textual) return `${textual}:${content}`;
  if (kind === 7) return `IP:${new Network(content.length === 4 ? 4 : 6, integerOf(content)).ip}`;
  if (kind === 8) return `RID:${identifierOf(name)}`;
  const [first, second] = childrenOf(name);
  if (kind === 0 && second) return `otherName:${identifierOf(first)};${colonHex(second.content)}`;
  const initials = (part: string): string =>
    part
      .replace(/^commonName$/, 'CN')
      .replace(/^countryName$/, 'C')
      .replace(/^organizationName$/, 'O')
      .replace(/^organizationalUnitName$/, 'OU');
  return `dirName:${distinguishedName(first)
    .reverse()
    .map(([part, value]) => `${initials(part)}=${value}`)
    .join(',')}`;
}
