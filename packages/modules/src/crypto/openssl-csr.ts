import { isDeepStrictEqual } from 'node:util';
import {
  type CertificateRequest,
  childrenOf,
  type DataObject,
  defineModule,
  describeRequest,
  distinguishedName,
  type Element,
  EXTENSION_REQUEST,
  EXTENSIONS,
  type Extension,
  elementsIn,
  type ModuleContext,
  readRequest,
} from '@understudy/core';
import { DIFF_DIGESTS, OUTPUT_RETURNS, Output, refuseMissingFolder, tryToRead } from './output.ts';
import { encode, identifier, integer, type Node, sequence, set, toPem, wrapped } from './x509/asn1.ts';
import { encodeExtensions, requestedExtensions } from './x509/extensions.ts';
import { type Attribute, distinguished } from './x509/names.ts';
import { REQUEST_PARAMETERS, type RequestParams } from './x509/request-parameters.ts';
import { encodeKey, Signer } from './x509/signer.ts';
import { openKey, textOf } from './x509/sources.ts';
import { alternativeNames, subjectOf } from './x509/subject.ts';

interface Wanted {
  readonly subject: Node;
  readonly extensions: ReadonlyMap<string, Extension | undefined>;
  readonly signer: Signer;
}

export default defineModule({
  name: 'community.crypto.openssl_csr',
  summary: 'Makes a request for a certificate.',
  notes: [
    'The request is signed in the memory of the controller, so the private key crosses the connection.',
    'It knows the usual names of attributes and of usages. Others are given by their numbers.',
  ],
  parameters: REQUEST_PARAMETERS,
  returns: {
    privatekey: 'The path of the key.',
    subject: 'The parts of the subject, as pairs.',
    subjectAltName: 'Its other names.',
    keyUsage: 'As given, like `extendedKeyUsage`, `basicConstraints`, `ocspMustStaple` and both `name_constraints_`.',
    csr: 'With `return_content`, the request.',
    ...OUTPUT_RETURNS,
  },
  supportsCheckMode: true,

  async run(context) {
    const { params, host } = context;
    await refuseMissingFolder(host, params.path);
    const subject = subjectOf(params);
    const output = await Output.open(context);
    const old = params.state === 'present' ? output.content : undefined;
    const renewal = params.state === 'present' && (await renew(context, subject, old));
    const content = typeof renewal === 'boolean' ? old : renewal;
    return {
      ...(await output.settle(renewal)),
      privatekey: params.privatekey_path ?? null,
      subject,
      subjectAltName: alternativeNames(params, subject) ?? null,
      keyUsage: params.key_usage ?? null,
      extendedKeyUsage: params.extended_key_usage ?? null,
      basicConstraints: params.basic_constraints ?? null,
      ocspMustStaple: params.ocsp_must_staple,
      name_constraints_permitted: params.name_constraints_permitted ?? [],
      name_constraints_excluded: params.name_constraints_excluded ?? [],
      csr: params.return_content ? content?.toString() || null : undefined,
      diff: { before: describe(old), after: describe(content) },
    };
  },
});

function describe(content: Buffer | undefined): DataObject {
  const request = tryToRead(content, readRequest);
  return content
    ? { ...(request && describeRequest(request, DIFF_DIGESTS)), can_parse_csr: request !== undefined }
    : {};
}

/** The new request if one is needed; in check mode, only whether it is. */
async function renew(
  { params, host, checkMode }: ModuleContext<RequestParams>,
  subject: readonly Attribute[],
  old: Buffer | undefined,
): Promise<Buffer | boolean> {
  const existing = params.force ? undefined : tryToRead(old, readRequest);
  // The key may be one that an earlier task would have made.
  if (checkMode && !existing) return true;
  const key = openKey(
    (await textOf(host, params.privatekey_path, params.privatekey_content)) ?? '',
    params.privatekey_passphrase,
  );
  const signer = new Signer(key, params.digest, `Unsupported digest "${params.digest}"`);
  const extensions = requestedExtensions(params, alternativeNames(params, subject), signer.publicKey);
  const wanted = { subject: distinguished(subject), extensions, signer };
  if (existing && satisfies(existing, wanted, Boolean(params.subject_ordered?.length))) return false;
  return checkMode || build(wanted);
}

function build({ subject, extensions, signer }: Wanted): Buffer {
  const present = new Map([...extensions].flatMap(([name, each]) => (each ? [[name, each] as const] : [])));
  const attributes = present.size > 0 ? [sequence(identifier(EXTENSION_REQUEST), set(encodeExtensions(present)))] : [];
  const body = sequence(integer(0), subject, encodeKey(signer.publicKey), wrapped(0, attributes));
  return Buffer.from(toPem('CERTIFICATE REQUEST', signer.signed(body)));
}

function satisfies(
  request: CertificateRequest,
  { subject, extensions, signer }: Wanted,
  orderMatters: boolean,
): boolean {
  const partsOf = (name: Element | undefined): unknown => {
    const parts = distinguishedName(name).map((part) => part.join('='));
    return orderMatters ? parts : new Set(parts);
  };
  return (
    request.isAuthentic &&
    request.publicKey.equals(signer.publicKey) &&
    isDeepStrictEqual(partsOf(request.subject), partsOf(elementsIn(encode(subject))[0])) &&
    [...extensions].every(([name, wanted]) =>
      isDeepStrictEqual(meaningOf(name, request.extensions.get(name)), meaningOf(name, wanted)),
    )
  );
}

/** An extension without the order of its names or usages, which says nothing. */
function meaningOf(name: string, extension: Extension | undefined): unknown {
  const [body] = elementsIn(extension?.value);
  const members = (list: Element | undefined): Set<string> =>
    new Set(childrenOf(list).map(({ encoded }) => encoded.toString('hex')));
  if (name === EXTENSIONS.subjectAltName || name === EXTENSIONS.extendedKeyUsage)
    return [extension?.critical, members(body)];
  if (name === EXTENSIONS.nameConstraints)
    return [extension?.critical, childrenOf(body).map((trees) => [trees.tag, members(trees)])];
  return extension;
}
