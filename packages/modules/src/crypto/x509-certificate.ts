import { isDeepStrictEqual } from 'node:util';
import {
  type Certificate,
  type DataObject,
  defineModule,
  describeCertificate,
  distinguishedName,
  ModuleFailure,
  readCertificate,
} from '@understudy/core';
import { refuseFirst } from '../shared/refuse-first.ts';
import { DIFF_DIGESTS, OUTPUT_RETURNS, Output, refuseMissingFolder, tryToRead } from './output.ts';
import { integer, sameName, sequence, toPem, wrapped } from './x509/asn1.ts';
import { CERTIFICATE_PARAMETERS, NO_ACME } from './x509/certificate-parameters.ts';
import { type Draft, draftCertificate } from './x509/draft.ts';
import { encodeExtensions } from './x509/extensions.ts';
import { encodeKey } from './x509/signer.ts';
import { encodeTime } from './x509/times.ts';

/** X.509 counts from 0. */
const VERSION_3 = 2;

export default defineModule({
  name: 'community.crypto.x509_certificate',
  summary: "Makes a certificate that is signed by its own key, or by your own authority's.",
  notes: [
    "It is signed in the memory of the controller, so the signing key crosses the connection. Times are by the controller's clock.",
    'The provider `acme` is refused.',
  ],
  parameters: CERTIFICATE_PARAMETERS,
  returns: {
    serial_number: 'Its serial number.',
    notBefore: 'When it becomes valid.',
    notAfter: 'When it expires.',
    privatekey: 'The path of the key, like `csr`, `ca_cert` and `ca_privatekey`.',
    certificate: 'With `return_content`, the certificate.',
    ...OUTPUT_RETURNS,
  },
  supportsCheckMode: true,

  async run(context) {
    const { params, host, checkMode } = context;
    const { provider } = params;
    const output = await Output.open(context);
    const report = (content: Buffer | undefined): DataObject => ({
      privatekey: params.privatekey_path ?? null,
      csr: params.csr_path ?? null,
      certificate: params.return_content ? content?.toString() || null : undefined,
    });
    if (params.state === 'absent' || provider === undefined)
      return { ...(await output.settle(false)), ...report(undefined) };
    if (provider === 'acme') throw new ModuleFailure(`Understudy does not support the provider acme: ${NO_ACME}`);
    await refuseMissingFolder(host, params.path);

    const draft = await draftCertificate(host, params, provider);
    const existing = params.force ? undefined : tryToRead(output.content, readCertificate);
    const isCurrent = existing !== undefined && satisfies(existing, draft, params.ignore_timestamps);
    const made = isCurrent || checkMode ? undefined : issue(draft);
    const content = made ?? output.content;
    const { notBefore, notAfter, serial } = isCurrent && !checkMode ? existing : draft;
    const authority = provider === 'ownca' && {
      ca_cert: params.ownca_path ?? null,
      ca_privatekey: params.ownca_privatekey_path ?? null,
    };
    return {
      ...(await output.settle(made ?? !isCurrent)),
      ...report(content),
      ...authority,
      notBefore,
      notAfter,
      serial_number: serial <= Number.MAX_SAFE_INTEGER ? Number(serial) : serial,
      diff: { before: describe(output.content), after: describe(content) },
    };
  },
});

function describe(content: Buffer | undefined): DataObject {
  const certificate = tryToRead(content, readCertificate);
  const description = certificate && describeCertificate(certificate, Date.now(), DIFF_DIGESTS);
  return content ? { ...description, can_parse_certificate: certificate !== undefined } : {};
}

function satisfies(certificate: Certificate, draft: Draft, ignoresTimes: boolean): boolean {
  const essence = ({ subject, issuer, extensions, notBefore, notAfter }: Certificate | Draft): unknown => [
    distinguishedName(subject),
    distinguishedName(issuer),
    extensions,
    ignoresTimes || [notBefore, notAfter],
  ];
  return (
    draft.isConsistent &&
    certificate.publicKey.equals(draft.publicKey) &&
    certificate.native.verify(draft.signer.publicKey) &&
    isDeepStrictEqual(essence(certificate), essence(draft))
  );
}

function issue({ signer, serial, issuer, notBefore, notAfter, subject, publicKey, extensions }: Draft): Buffer {
  refuseFirst(
    [notBefore < '1950', 'The not valid before date must be on or after 1950 January 1.'],
    [notAfter < notBefore, 'The not valid after date must be after the not valid before date.'],
  );
  const body = sequence(
    wrapped(0, [integer(VERSION_3)]),
    integer(serial),
    signer.algorithm,
    sameName(issuer),
    sequence(encodeTime(notBefore), encodeTime(notAfter)),
    sameName(subject),
    encodeKey(publicKey),
    ...(extensions.size > 0 ? [wrapped(3, [encodeExtensions(extensions)])] : []),
  );
  return Buffer.from(toPem('CERTIFICATE', signer.signed(body)));
}
