import { createPublicKey, type KeyObject, verify, X509Certificate } from 'node:crypto';
import { childrenOf, type Element, elementsIn, identifierOf, integerOf } from './der.ts';
import { EXTENSION_REQUEST } from './identifiers.ts';
import { nameOf } from './names.ts';

export interface Extension {
  readonly critical: boolean;
  /** In DER. */
  readonly value: Buffer;
}

/** By their identifiers. */
export type Extensions = ReadonlyMap<string, Extension>;

/** What a certificate and a request for one have in common. */
export interface Claim {
  readonly subject: Element | undefined;
  readonly publicKey: KeyObject;
  readonly extensions: Extensions;
}

export interface Certificate extends Claim {
  readonly native: X509Certificate;
  readonly version: number;
  readonly serial: bigint;
  readonly algorithm: string;
  readonly issuer: Element | undefined;
  /** As in `20300101000000Z`. */
  readonly notBefore: string | undefined;
  readonly notAfter: string | undefined;
}

export interface CertificateRequest extends Claim {
  /** Whether the owner of its key signed it. */
  readonly isAuthentic: boolean;
}

const TAGS = { boolean: 0x01, utcTime: 0x17, version: 0xa0, extensions: 0xa3 };

/** Reads the first certificate in PEM text, as RFC 5280 lays it out. Throws if there is none. */
export function readCertificate(pem: string): Certificate {
  const native = new X509Certificate(pem);
  const parts = childrenOf(childrenOf(elementsIn(native.raw)[0])[0]);
  const version = parts[0]?.tag === TAGS.version ? childrenOf(parts.shift())[0] : undefined;
  const [serial, signature, issuer, validity, subject] = parts;
  const [notBefore, notAfter] = childrenOf(validity).map(({ tag, content }) =>
    tag === TAGS.utcTime ? `${content.toString() < '50' ? 20 : 19}${content}` : content.toString(),
  );
  return {
    native,
    version: Number(integerOf(version?.content)) + 1,
    serial: integerOf(serial?.content),
    algorithm: nameOf(childrenOf(signature)[0]),
    issuer,
    notBefore,
    notAfter,
    subject,
    publicKey: native.publicKey,
    extensions: extensionsIn(parts.find(({ tag }) => tag === TAGS.extensions)),
  };
}

/** Likewise the first request, by RFC 2986. */
export function readRequest(pem: string): CertificateRequest {
  const base64 = /-----BEGIN (?:NEW )?CERTIFICATE REQUEST-----([^-]*)-----END/.exec(pem)?.[1] ?? '';
  const [body, algorithm, signature] = childrenOf(elementsIn(Buffer.from(base64, 'base64'))[0]);
  const [, subject, key, attributes] = childrenOf(body);
  if (!body || !signature || !key) throw new Error('it is not a certificate request in PEM form');
  const publicKey = createPublicKey({ key: key.encoded, format: 'der', type: 'spki' });
  const digest = /md5|sha\d+/i.exec(nameOf(childrenOf(algorithm)[0]))?.[0];
  const asked = childrenOf(attributes)
    .map(childrenOf)
    .find(([kind]) => identifierOf(kind) === EXTENSION_REQUEST);
  return {
    subject,
    publicKey,
    extensions: extensionsIn(asked?.[1]),
    isAuthentic: verify(digest, body.encoded, publicKey, signature.content.subarray(1)),
  };
}

function extensionsIn(wrapper: Element | undefined): Extensions {
  return new Map(
    childrenOf(childrenOf(wrapper)[0])
      .map(childrenOf)
      .map((parts) => [
        identifierOf(parts[0]),
        {
          critical: parts[1]?.tag === TAGS.boolean && parts[1].content[0] !== 0,
          value: parts.at(-1)?.content ?? Buffer.alloc(0),
        },
      ]),
  );
}
