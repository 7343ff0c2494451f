import type { Data, DataObject } from '../../values/data.ts';
import { toInt } from '../../values/number.ts';
import { childrenOf, type Element, elementsIn, identifierOf, integerOf } from './der.ts';
import type { Certificate, CertificateRequest, Claim, Extensions } from './documents.ts';
import { EXTENSIONS, KEY_USAGES } from './identifiers.ts';
import { describeKey, fingerprints } from './keys.ts';
import { colonHex, distinguishedName, generalName, nameOf } from './names.ts';

const TAGS = { boolean: 0x01, integer: 0x02 };

/** What community.crypto tells about a certificate. `now` is in milliseconds. */
export function describeCertificate(certificate: Certificate, now: number, digests?: readonly string[]): DataObject {
  const { native, issuer, extensions } = certificate;
  const accessUri = (method: string): Data =>
    childrenOf(bodyOf(extensions, EXTENSIONS.authorityInfoAccess))
      .map(childrenOf)
      .find(([kind]) => identifierOf(kind) === method)?.[1]
      ?.content.toString() ?? null;
  return {
    signature_algorithm: certificate.algorithm,
    issuer: Object.fromEntries(distinguishedName(issuer)),
    issuer_ordered: distinguishedName(issuer),
    version: certificate.version,
    not_before: certificate.notBefore,
    not_after: certificate.notAfter,
    expired: Date.parse(native.validTo) < now,
    serial_number: toInt(certificate.serial),
    fingerprints: fingerprints(native.raw, digests),
    ...describeClaim(certificate, digests),
    ocsp_uri: accessUri('1.3.6.1.5.5.7.48.1'),
    issuer_uri: accessUri('1.3.6.1.5.5.7.48.2'),
  };
}

/** Likewise about a request. */
export function describeRequest(request: CertificateRequest, digests?: readonly string[]): DataObject {
  const constraints = bodyOf(request.extensions, EXTENSIONS.nameConstraints);
  const subtrees = (field: number): Data =>
    constraints
      ? childrenOf(fieldOf(constraints, field)).flatMap((tree) => childrenOf(tree).slice(0, 1).map(generalName))
      : null;
  return {
    ...describeClaim(request, digests),
    name_constraints_permitted: subtrees(0),
    name_constraints_excluded: subtrees(1),
    name_constraints_critical: request.extensions.get(EXTENSIONS.nameConstraints)?.critical ?? false,
    signature_valid: request.isAuthentic,
  };
}

function describeClaim({ subject, publicKey, extensions }: Claim, digests?: readonly string[]): DataObject {
  return {
    subject: Object.fromEntries(distinguishedName(subject)),
    subject_ordered: distinguishedName(subject),
    ...describeKey(publicKey, digests),
    ...describeExtensions(extensions),
  };
}

function bodyOf(extensions: Extensions, identifier: string): Element | undefined {
  return elementsIn(extensions.get(identifier)?.value)[0];
}

/** An optional member of a sequence, by the number in its tag. */
function fieldOf(sequence: Element | undefined, number: number): Element | undefined {
  return childrenOf(sequence).find(({ tag }) => (tag & 0x1f) === number);
}

function describeExtensions(extensions: Extensions): DataObject {
  const extensionData = (name: string, identifier: string, read: (body: Element) => Data): DataObject => {
    const body = bodyOf(extensions, identifier);
    return { [name]: body ? read(body) : null, [`${name}_critical`]: extensions.get(identifier)?.critical ?? false };
  };
  const authority = bodyOf(extensions, EXTENSIONS.authorityKeyIdentifier);
  const [keyId, issuer, serial] = [0, 1, 2].map((field) => fieldOf(authority, field));
  const ownKeyId = bodyOf(extensions, EXTENSIONS.subjectKeyIdentifier);
  return {
    ...extensionData('key_usage', EXTENSIONS.keyUsage, ({ content }) =>
      KEY_USAGES.filter((_, bit) => (content[1 + (bit >> 3)] ?? 0) & (0x80 >> (bit & 7)))
        .map(([name]) => name)
        .sort(),
    ),
    ...extensionData('extended_key_usage', EXTENSIONS.extendedKeyUsage, (body) => childrenOf(body).map(nameOf).sort()),
    ...extensionData('basic_constraints', EXTENSIONS.basicConstraints, basicConstraints),
    ...extensionData('ocsp_must_staple', EXTENSIONS.tlsFeature, (body) =>
      childrenOf(body).some(({ content }) => content[0] === 5),
    ),
    ...extensionData('subject_alt_name', EXTENSIONS.subjectAltName, (body) => childrenOf(body).map(generalName)),
    subject_key_identifier: ownKeyId ? colonHex(ownKeyId.content) : null,
    authority_key_identifier: keyId ? colonHex(keyId.content) : null,
    authority_cert_issuer: issuer ? childrenOf(issuer).map(generalName) : null,
    authority_cert_serial_number: serial ? toInt(integerOf(serial.content)) : null,
    extensions_by_oid: Object.fromEntries(
      Array.from(extensions, ([identifier, { critical, value }]) => [
        identifier,
        { critical, value: value.toString('base64') },
      ]),
    ),
  };
}

function basicConstraints(body: Element): string[] {
  const [flag, depth] = [TAGS.boolean, TAGS.integer].map((wanted) =>
    childrenOf(body).find(({ tag }) => tag === wanted),
  );
  return [`CA:${flag?.content[0] ? 'TRUE' : 'FALSE'}`, ...(depth ? [`pathlen:${integerOf(depth.content)}`] : [])];
}
