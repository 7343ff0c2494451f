import { createPublicKey, type KeyObject, randomBytes } from 'node:crypto';
import {
  type Certificate,
  type CertificateRequest,
  type Claim,
  type Element,
  EXTENSIONS,
  type Extensions,
  elementsIn,
  type Host,
  ModuleFailure,
  readCertificate,
  readRequest,
} from '@understudy/core';
import { statThrough } from '../../shared/files/attributes.ts';
import { refuseFirst } from '../../shared/refuse-first.ts';
import { octets, sequence, tagged } from './asn1.ts';
import type { CertificateParams } from './certificate-parameters.ts';
import { extension, keyIdentifier } from './extensions.ts';
import { Signer } from './signer.ts';
import { openKey, parsed, textOf } from './sources.ts';
import { parseTime } from './times.ts';

export type Provider = 'selfsigned' | 'ownca';

/** The certificate that a task asks for, before it is signed. */
export interface Draft extends Claim {
  readonly issuer: Element | undefined;
  readonly signer: Signer;
  readonly serial: bigint;
  readonly notBefore: string;
  readonly notAfter: string;
  /** False if the request is forged, or the task's key is not its own. No certificate then counts as up to date. */
  readonly isConsistent: boolean;
}

export async function draftCertificate(host: Host, params: CertificateParams, provider: Provider): Promise<Draft> {
  refuseIncomplete(params, provider);
  const now = Date.now();
  const time = (name: `${Provider}_not_${'before' | 'after'}`): string => parseTime(params[name], name, now);
  const [notBefore, notAfter] = [time(`${provider}_not_before`), time(`${provider}_not_after`)];
  const { request, key, authority, signingKey } = await readSources(host, params, provider);
  const digest = params[`${provider}_digest`];
  const signer = new Signer(signingKey, digest, `The digest ${digest} is not supported with the cryptography backend`);
  if (authority && !authority.publicKey.equals(signer.publicKey))
    throw new ModuleFailure('The CA private key does not belong to the CA certificate');

  const publicKey = authority && request ? request.publicKey : signer.publicKey;
  const extensions = withKeyIdentifier(
    request?.extensions,
    publicKey,
    params[`${provider}_create_subject_key_identifier`],
  );
  return {
    subject: request?.subject,
    issuer: (authority ?? request)?.subject,
    publicKey,
    extensions:
      authority && params.ownca_create_authority_key_identifier ? withAuthority(extensions, authority) : extensions,
    signer,
    // At most 20 bytes, and positive.
    serial: BigInt(`0x${randomBytes(20).toString('hex')}`) >> 1n,
    notBefore,
    notAfter,
    isConsistent: !request || (request.isAuthentic && (!key || createPublicKey(key).equals(request.publicKey))),
  };
}

function refuseIncomplete(params: CertificateParams, provider: Provider): void {
  const needs = provider === 'ownca' ? (['ownca', 'ownca_privatekey'] as const) : (['privatekey'] as const);
  const lacks = (name: (typeof needs)[number] | 'csr'): boolean =>
    (params[`${name}_path`] ?? params[`${name}_content`]) === undefined;
  const missing = needs.find(lacks);
  refuseFirst(
    [missing, `One of ${missing}_path and ${missing}_content must be specified for the ${provider} provider.`],
    [provider === 'ownca' && lacks('csr'), 'csr_path or csr_content is required for ownca provider'],
  );
}

interface Sources {
  readonly request: CertificateRequest | undefined;
  readonly key: KeyObject | undefined;
  readonly authority: Certificate | undefined;
  readonly signingKey: KeyObject;
}

const TITLES = {
  csr: 'certificate signing request',
  privatekey: 'private key',
  ownca: 'CA certificate',
  ownca_privatekey: 'CA private key',
} as const;

async function readSources(host: Host, params: CertificateParams, provider: Provider): Promise<Sources> {
  const read = async (name: keyof typeof TITLES): Promise<string> => {
    const path = params[`${name}_path`];
    if (path !== undefined && !(await statThrough(host, path)))
      throw new ModuleFailure(`The ${TITLES[name]} file ${path} does not exist`);
    return (await textOf(host, path, params[`${name}_content`])) ?? '';
  };
  const hasRequest = (params.csr_path ?? params.csr_content) !== undefined;
  const requestText = await read('csr');
  const request = hasRequest ? parsed('Unable to load the request', () => readRequest(requestText)) : undefined;
  if (provider === 'selfsigned') {
    const key = openKey(await read('privatekey'), params.privatekey_passphrase);
    return { request, key, authority: undefined, signingKey: key };
  }
  const authorityText = await read('ownca');
  const authority = parsed('Unable to load the CA certificate', () => readCertificate(authorityText));
  const signingKey = openKey(await read('ownca_privatekey'), params.ownca_privatekey_passphrase);
  // An authority needs the subject's key only to judge a certificate that is there.
  const keyText = (await statThrough(host, params.path)) && !params.force ? await read('privatekey') : '';
  return { request, key: keyText ? openKey(keyText, params.privatekey_passphrase) : undefined, authority, signingKey };
}

function withKeyIdentifier(
  asked: Extensions | undefined,
  key: KeyObject,
  policy: CertificateParams['ownca_create_subject_key_identifier'],
): Extensions {
  const extensions = new Map(asked);
  if (policy === 'always_create') extensions.delete(EXTENSIONS.subjectKeyIdentifier);
  if (policy === 'never_create' || extensions.has(EXTENSIONS.subjectKeyIdentifier)) return extensions;
  return extensions.set(EXTENSIONS.subjectKeyIdentifier, extension(octets(keyIdentifier(key))));
}

function withAuthority(extensions: Extensions, authority: Certificate): Extensions {
  const [stated] = elementsIn(authority.extensions.get(EXTENSIONS.subjectKeyIdentifier)?.value);
  const identifier = stated?.content ?? keyIdentifier(authority.publicKey);
  return new Map(extensions).set(EXTENSIONS.authorityKeyIdentifier, extension(sequence(tagged(0, identifier))));
}
