import { createHash, type KeyObject, X509Certificate } from 'node:crypto';
import { messageOf } from '../../errors/error.ts';
import { type Data, type DataObject, toDict } from '../../values/data.ts';
import { fault } from '../../values/fault.ts';
import { toInt } from '../../values/number.ts';
import { expectText } from '../../values/signature.ts';
import { contextual } from '../context.ts';
import { childrenOf, type Element, elementsIn, identifierOf, integerOf } from './der.ts';
import { colonHex, distinguishedName, generalName, nameOf } from './names.ts';

type Extensions = ReadonlyMap<string, { readonly critical: boolean; readonly value: Buffer | undefined }>;

const TAGS = { boolean: 0x01, integer: 0x02, utcTime: 0x17, version: 0xa0, extensions: 0xa3 };
const KEY_USAGES = [
  'Digital Signature',
  'Non Repudiation',
  'Key Encipherment',
  'Data Encipherment',
  'Key Agreement',
  'Certificate Sign',
  'CRL Sign',
  'Encipher Only',
  'Decipher Only',
];
const KEY_TYPES = new Map(
  Object.entries({
    rsa: 'RSA',
    dsa: 'DSA',
    ec: 'ECC',
    ed25519: 'Ed25519',
    ed448: 'Ed448',
    x25519: 'X25519',
    x448: 'X448',
  }),
);
const DIGESTS =
  'blake2b blake2s md5 sha1 sha224 sha256 sha384 sha3_224 sha3_256 sha3_384 sha3_512 sha512 shake_128 shake_256'.split(
    ' ',
  );

/** What community.crypto tells about a certificate in PEM form. */
export const certificateInfo = contextual('data', (context, data) => {
  const certificate = parse(expectText(data));
  const parts = childrenOf(childrenOf(elementsIn(certificate.raw)[0])[0]);
  const version = parts[0]?.tag === TAGS.version ? childrenOf(parts.shift())[0] : undefined;
  const [serial, signature, issuer, validity, subject] = parts;
  const [notBefore, notAfter] = childrenOf(validity).map(({ tag, content }) =>
    tag === TAGS.utcTime ? `${content.toString() < '50' ? 20 : 19}${content}` : content.toString(),
  );
  return toDict({
    signature_algorithm: nameOf(childrenOf(signature)[0]),
    subject: Object.fromEntries(distinguishedName(subject)),
    issuer: Object.fromEntries(distinguishedName(issuer)),
    subject_ordered: distinguishedName(subject),
    issuer_ordered: distinguishedName(issuer),
    version: Number(integerOf(version?.content)) + 1,
    not_before: notBefore,
    not_after: notAfter,
    expired: Date.parse(certificate.validTo) < context.outside.now() * 1000,
    serial_number: toInt(integerOf(serial?.content)),
    fingerprints: fingerprints(certificate.raw),
    ...readKey(certificate.publicKey),
    ...readExtensions(extensionsIn(parts.find(({ tag }) => tag === TAGS.extensions))),
  });
});

function parse(pem: string): X509Certificate {
  try {
    return new X509Certificate(pem);
  } catch (error) {
    throw fault(`Unable to load the certificate: ${messageOf(error)}`);
  }
}

function fingerprints(bytes: Buffer): DataObject {
  return Object.fromEntries(
    DIGESTS.map((name) => {
      const algorithm = name.replace('shake_', 'shake').replace('_', '-').replace('2b', '2b512').replace('2s', '2s256');
      return [
        name,
        colonHex(
          createHash(algorithm, name.startsWith('shake') ? { outputLength: 32 } : {})
            .update(bytes)
            .digest(),
        ),
      ];
    }),
  );
}

function readKey(key: KeyObject): DataObject {
  return {
    public_key: key.export({ type: 'spki', format: 'pem' }).toString(),
    public_key_type: KEY_TYPES.get(key.asymmetricKeyType ?? '') ?? 'unknown',
    public_key_data: keyNumbers(key),
    public_key_fingerprints: fingerprints(key.export({ type: 'spki', format: 'der' })),
  };
}

function keyNumbers(key: KeyObject): DataObject {
  if (key.asymmetricKeyType !== 'rsa' && key.asymmetricKeyType !== 'ec') return {};
  const { n, e, x, y, crv } = key.export({ format: 'jwk' });
  const number = (text = ''): Data => toInt(integerOf(Buffer.from(text, 'base64url')));
  if (!crv) return { size: key.asymmetricKeyDetails?.modulusLength, modulus: number(n), exponent: number(e) };
  return {
    curve: crv.replace(/^P-(\d+)$/, 'secp$1r1'),
    x: number(x),
    y: number(y),
    exponent_size: Number(/\d{3}/.exec(crv)?.[0]),
  };
}

function extensionsIn(element: Element | undefined): Extensions {
  return new Map(
    childrenOf(childrenOf(element)[0])
      .map(childrenOf)
      .map((parts) => [
        identifierOf(parts[0]),
        { critical: parts[1]?.tag === TAGS.boolean && parts[1].content[0] !== 0, value: parts.at(-1)?.content },
      ]),
  );
}

function readExtensions(extensions: Extensions): DataObject {
  const bodyOf = (identifier: string): Element | undefined => elementsIn(extensions.get(identifier)?.value)[0];
  const extensionData = (name: string, identifier: string, read: (body: Element) => Data): DataObject => {
    const body = bodyOf(identifier);
    return {
      [name]: body ? read(body) : null,
      [`${name}_critical`]: extensions.get(identifier)?.critical ?? false,
    };
  };
  const [keyId, issuer, serial] = [0, 1, 2].map((field) =>
    childrenOf(bodyOf('2.5.29.35')).find(({ tag }) => (tag & 0x1f) === field),
  );
  const ownKeyId = bodyOf('2.5.29.14');
  const accessUri = (method: string): Data =>
    childrenOf(bodyOf('1.3.6.1.5.5.7.1.1'))
      .map(childrenOf)
      .find(([kind]) => identifierOf(kind) === method)?.[1]
      ?.content.toString() ?? null;
  return {
    ...extensionData('key_usage', '2.5.29.15', ({ content }) =>
      KEY_USAGES.filter((_, bit) => (content[1 + (bit >> 3)] ?? 0) & (0x80 >> (bit & 7))).sort(),
    ),
    ...extensionData('extended_key_usage', '2.5.29.37', (body) => childrenOf(body).map(nameOf).sort()),
    ...extensionData('basic_constraints', '2.5.29.19', constraints),
    ...extensionData('ocsp_must_staple', '1.3.6.1.5.5.7.1.24', (body) =>
      childrenOf(body).some(({ content }) => content[0] === 5),
    ),
    ...extensionData('subject_alt_name', '2.5.29.17', (body) => childrenOf(body).map(generalName)),
    subject_key_identifier: ownKeyId ? colonHex(ownKeyId.content) : null,
    authority_key_identifier: keyId ? colonHex(keyId.content) : null,
    authority_cert_issuer: issuer ? childrenOf(issuer).map(generalName) : null,
    authority_cert_serial_number: serial ? toInt(integerOf(serial.content)) : null,
    extensions_by_oid: Object.fromEntries(
      Array.from(extensions, ([identifier, { critical, value }]) => [
        identifier,
        { critical, value: value?.toString('base64') },
      ]),
    ),
    ocsp_uri: accessUri('1.3.6.1.5.5.7.48.1'),
    issuer_uri: accessUri('1.3.6.1.5.5.7.48.2'),
  };
}

function constraints(body: Element): string[] {
  const [flag, depth] = [TAGS.boolean, TAGS.integer].map((wanted) =>
    childrenOf(body).find(({ tag }) => tag === wanted),
  );
  return [`CA:${flag?.content[0] ? 'TRUE' : 'FALSE'}`, ...(depth ? [`pathlen:${integerOf(depth.content)}`] : [])];
}
