/** The object identifiers that certificates commonly hold, each with OpenSSL's long name and then its short ones. */
const IDENTIFIERS = Object.entries({
  '2.5.4.3': ['commonName', 'CN'],
  '2.5.4.4': ['surname', 'SN'],
  '2.5.4.5': ['serialNumber'],
  '2.5.4.6': ['countryName', 'C'],
  '2.5.4.7': ['localityName', 'L'],
  '2.5.4.8': ['stateOrProvinceName', 'ST'],
  '2.5.4.9': ['streetAddress', 'street'],
  '2.5.4.10': ['organizationName', 'O'],
  '2.5.4.11': ['organizationalUnitName', 'OU'],
  '2.5.4.12': ['title'],
  '2.5.4.13': ['description'],
  '2.5.4.15': ['businessCategory'],
  '2.5.4.17': ['postalCode'],
  '2.5.4.41': ['name'],
  '2.5.4.42': ['givenName', 'GN'],
  '2.5.4.43': ['initials'],
  '2.5.4.44': ['generationQualifier'],
  '2.5.4.46': ['dnQualifier'],
  '2.5.4.65': ['pseudonym'],
  '2.5.4.97': ['organizationIdentifier'],
  '1.2.840.113549.1.9.1': ['emailAddress'],
  '1.2.840.113549.1.9.2': ['unstructuredName'],
  '0.9.2342.19200300.100.1.1': ['userId', 'UID', 'userID'],
  '0.9.2342.19200300.100.1.25': ['domainComponent', 'DC'],
  '1.3.6.1.4.1.311.60.2.1.1': ['jurisdictionLocalityName', 'jurisdictionL'],
  '1.3.6.1.4.1.311.60.2.1.2': ['jurisdictionStateOrProvinceName', 'jurisdictionST'],
  '1.3.6.1.4.1.311.60.2.1.3': ['jurisdictionCountryName', 'jurisdictionC'],
  '1.2.840.113549.1.1.4': ['md5WithRSAEncryption'],
  '1.2.840.113549.1.1.5': ['sha1WithRSAEncryption'],
  '1.2.840.113549.1.1.10': ['rsassaPss'],
  '1.2.840.113549.1.1.11': ['sha256WithRSAEncryption'],
  '1.2.840.113549.1.1.12': ['sha384WithRSAEncryption'],
  '1.2.840.113549.1.1.13': ['sha512WithRSAEncryption'],
  '1.2.840.113549.1.1.14': ['sha224WithRSAEncryption'],
  '1.2.840.10045.4.1': ['ecdsa-with-SHA1'],
  '1.2.840.10045.4.3.1': ['ecdsa-with-SHA224'],
  '1.2.840.10045.4.3.2': ['ecdsa-with-SHA256'],
  '1.2.840.10045.4.3.3': ['ecdsa-with-SHA384'],
  '1.2.840.10045.4.3.4': ['ecdsa-with-SHA512'],
  '1.2.840.10040.4.3': ['dsaWithSHA1'],
  '2.16.840.1.101.3.4.3.2': ['dsa_with_SHA256'],
  '2.16.840.1.101.3.4.3.3': ['dsa_with_SHA384'],
  '2.16.840.1.101.3.4.3.4': ['dsa_with_SHA512'],
  '1.3.101.110': ['X25519'],
  '1.3.101.111': ['X448'],
  '1.3.101.112': ['ED25519'],
  '1.3.101.113': ['ED448'],
  '2.5.29.37.0': ['Any Extended Key Usage', 'anyExtendedKeyUsage'],
  '1.3.6.1.5.5.7.3.1': ['TLS Web Server Authentication', 'serverAuth'],
  '1.3.6.1.5.5.7.3.2': ['TLS Web Client Authentication', 'clientAuth'],
  '1.3.6.1.5.5.7.3.3': ['Code Signing', 'codeSigning'],
  '1.3.6.1.5.5.7.3.4': ['E-mail Protection', 'emailProtection'],
  '1.3.6.1.5.5.7.3.5': ['IPSec End System', 'ipsecEndSystem'],
  '1.3.6.1.5.5.7.3.6': ['IPSec Tunnel', 'ipsecTunnel'],
  '1.3.6.1.5.5.7.3.7': ['IPSec User', 'ipsecUser'],
  '1.3.6.1.5.5.7.3.8': ['Time Stamping', 'timeStamping'],
  '1.3.6.1.5.5.7.3.9': ['OCSP Signing', 'OCSPSigning'],
  '1.3.6.1.5.5.7.3.10': ['dvcs', 'DVCS'],
  '1.3.6.1.5.5.7.3.17': ['ipsec Internet Key Exchange', 'ipsecIKE'],
  '1.3.6.1.5.2.3.4': ['PKINIT Client Auth', 'pkInitClientAuth'],
  '1.3.6.1.5.2.3.5': ['Signing KDC Response', 'pkInitKDC'],
});

/** Those of the extensions. */
export const EXTENSIONS = {
  subjectKeyIdentifier: '2.5.29.14',
  keyUsage: '2.5.29.15',
  subjectAltName: '2.5.29.17',
  basicConstraints: '2.5.29.19',
  nameConstraints: '2.5.29.30',
  crlDistributionPoints: '2.5.29.31',
  authorityKeyIdentifier: '2.5.29.35',
  extendedKeyUsage: '2.5.29.37',
  authorityInfoAccess: '1.3.6.1.5.5.7.1.1',
  tlsFeature: '1.3.6.1.5.5.7.1.24',
} as const;

/** The attribute in which a request carries its extensions. */
export const EXTENSION_REQUEST = '1.2.840.113549.1.9.14';

/** By their bits, each with both of its names. */
export const KEY_USAGES = [
  ['Digital Signature', 'digitalSignature'],
  ['Non Repudiation', 'nonRepudiation'],
  ['Key Encipherment', 'keyEncipherment'],
  ['Data Encipherment', 'dataEncipherment'],
  ['Key Agreement', 'keyAgreement'],
  ['Certificate Sign', 'keyCertSign'],
  ['CRL Sign', 'cRLSign'],
  ['Encipher Only', 'encipherOnly'],
  ['Decipher Only', 'decipherOnly'],
] as const;

/** One that is not in the table is shown by its numbers. */
export function longName(identifier: string): string {
  return IDENTIFIERS.find(([each]) => each === identifier)?.[1][0] ?? identifier;
}

export function shortName(long: string): string {
  return IDENTIFIERS.find(([, names]) => names[0] === long)?.[1][1] ?? long;
}

/** The identifier with this name, or with these numbers. */
export function identifierNamed(name: string): string | undefined {
  return /^[0-2](?:\.\d+)+$/.test(name) ? name : IDENTIFIERS.find(([, names]) => names.includes(name))?.[0];
}
