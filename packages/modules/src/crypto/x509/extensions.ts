import { createHash, type KeyObject } from 'node:crypto';
import { EXTENSIONS, type Extension, type Extensions, KEY_USAGES, ModuleFailure, partsOfKey } from '@understudy/core';
import { refuseFirst } from '../../shared/refuse-first.ts';
import {
  encode,
  flag,
  identifier,
  inSetOrder,
  integer,
  type Node,
  namedBits,
  octets,
  sequence,
  tagged,
  universal,
  wrapped,
} from './asn1.ts';
import { attribute, explaining, generalName, parseHex, splitAttribute } from './names.ts';
import { REVOCATION_REASONS, type RequestParams } from './request-parameters.ts';

/** The TLS feature that is OCSP stapling, in RFC 7633. */
const STATUS_REQUEST = 5;

export function extension(value: Node, critical = false): Extension {
  return { critical, value: encode(value) };
}

export function encodeExtensions(extensions: Extensions): Node {
  return sequence(
    ...[...extensions].map(([name, { critical, value }]) =>
      sequence(identifier(name), ...flag(critical), octets(value)),
    ),
  );
}

/** The first method of RFC 5280, 4.2.1.2. */
export function keyIdentifier(publicKey: KeyObject): Buffer {
  return createHash('sha1').update(partsOfKey(publicKey).bits).digest();
}

/** Every extension that `openssl_csr` manages. One that the task does not want is undefined. */
export function requestedExtensions(
  params: RequestParams,
  otherNames: readonly string[] | undefined,
  publicKey: KeyObject,
): Map<string, Extension | undefined> {
  const ifAny = <T>(given: readonly T[] | undefined, build: (items: readonly T[]) => Node): Node | undefined =>
    given?.length ? build(given) : undefined;
  const wanted: [string, Node | undefined, boolean?][] = [
    [
      EXTENSIONS.subjectAltName,
      ifAny(otherNames, (all) => sequence(...names(all, 'Subject Alternative Name'))),
      params.subject_alt_name_critical,
    ],
    [EXTENSIONS.keyUsage, ifAny(params.key_usage, keyUsage), params.key_usage_critical],
    [
      EXTENSIONS.extendedKeyUsage,
      ifAny(params.extended_key_usage, (all) => sequence(...all.map(identifier))),
      params.extended_key_usage_critical,
    ],
    [EXTENSIONS.basicConstraints, ifAny(params.basic_constraints, basicConstraints), params.basic_constraints_critical],
    [
      EXTENSIONS.tlsFeature,
      params.ocsp_must_staple ? sequence(integer(STATUS_REQUEST)) : undefined,
      params.ocsp_must_staple_critical,
    ],
    [
      EXTENSIONS.nameConstraints,
      ifAny(nameConstraints(params), (trees) => sequence(...trees)),
      params.name_constraints_critical,
    ],
    [EXTENSIONS.subjectKeyIdentifier, subjectKey(params, publicKey)],
    [EXTENSIONS.authorityKeyIdentifier, ifAny(authorityKey(params), (fields) => sequence(...fields))],
    [
      EXTENSIONS.crlDistributionPoints,
      ifAny(params.crl_distribution_points, (all) => sequence(...all.map(distributionPoint))),
    ],
  ];
  return new Map(wanted.map(([name, value, critical]) => [name, value && extension(value, critical)]));
}

function names(texts: readonly string[], what: string): Node[] {
  return texts.map((text) => generalName(text, what));
}

function keyUsage(usages: readonly string[]): Node {
  const bitOf = (usage: string): number =>
    KEY_USAGES.findIndex((spellings) => spellings.some((each) => each === usage));
  const bits = usages.map(bitOf);
  refuseFirst(
    [bits.includes(-1), `Unknown key usage "${usages[bits.indexOf(-1)]}"`],
    [
      bits.some((bit) => bit >= bitOf('encipherOnly')) && !bits.includes(bitOf('keyAgreement')),
      'encipher_only and decipher_only can only be true when key_agreement is true',
    ],
  );
  return universal('bitString', namedBits(bits));
}

function basicConstraints(constraints: readonly string[]): Node {
  const last = (prefix: string): string | undefined =>
    constraints.findLast((each) => each.startsWith(prefix))?.slice(prefix.length);
  const [authority = 'FALSE', depth] = [last('CA:'), last('pathlen:')];
  const unknown = constraints.find((each) => !/^(?:CA|pathlen):/.test(each));
  refuseFirst(
    [unknown !== undefined, `Unknown basic constraint "${unknown}"`],
    [authority !== 'TRUE' && authority !== 'FALSE', `Unknown basic constraint value "${authority}" for CA`],
    [depth !== undefined && !/^\s*\d+\s*$/.test(depth), `Cannot parse path length constraint "${depth}"`],
    [depth !== undefined && authority !== 'TRUE', 'path_length must be None when ca is False'],
  );
  return sequence(...flag(authority === 'TRUE'), ...(depth === undefined ? [] : [integer(BigInt(depth))]));
}

function nameConstraints(params: RequestParams): Node[] {
  return (['permitted', 'excluded'] as const).flatMap((kind, field) => {
    const texts = params[`name_constraints_${kind}`] ?? [];
    const lone = texts.find((text) => /^IP:[^/]*$/.test(text));
    if (lone) throw new ModuleFailure(`Error while parsing name constraint: ${lone} must be a network`);
    const trees = names(texts, `name constraints ${kind}`).map((name) => sequence(name));
    return trees.length > 0 ? [wrapped(field, trees)] : [];
  });
}

function subjectKey(
  { create_subject_key_identifier: derives, subject_key_identifier: given }: RequestParams,
  key: KeyObject,
): Node | undefined {
  if (given === undefined) return derives ? octets(keyIdentifier(key)) : undefined;
  if (derives)
    throw new ModuleFailure('subject_key_identifier cannot be specified if create_subject_key_identifier is true');
  return octets(explaining('Cannot parse subject_key_identifier', () => parseHex(given)));
}

function authorityKey(params: RequestParams): Node[] {
  const { authority_key_identifier: key, authority_cert_issuer: issuer, authority_cert_serial_number: serial } = params;
  if (serial !== undefined && !/^\d+$/.test(serial))
    throw new ModuleFailure(`authority_cert_serial_number is not a number: ${serial}`);
  return [
    ...(key === undefined
      ? []
      : [
          tagged(
            0,
            explaining('Cannot parse authority_key_identifier', () => parseHex(key)),
          ),
        ]),
    ...(issuer === undefined ? [] : [wrapped(1, names(issuer, 'authority cert issuer'))]),
    ...(serial === undefined ? [] : [tagged(2, Buffer.from(integer(BigInt(serial)).valueBlock.toBER()))]),
  ];
}

function distributionPoint(point: NonNullable<RequestParams['crl_distribution_points']>[number], index: number): Node {
  const { full_name, relative_name, crl_issuer, reasons } = point;
  return explaining(`Error while parsing CRL distribution point #${index}`, () => {
    for (const [name, given] of Object.entries({ full_name, relative_name, crl_issuer }))
      if (given?.length === 0) throw new ModuleFailure(`${name} must not be empty`);
    return sequence(
      ...(full_name ? [wrapped(0, [wrapped(0, names(full_name, 'full name'))])] : []),
      ...(relative_name
        ? [wrapped(0, [wrapped(1, inSetOrder(relative_name.map(splitAttribute).map(attribute)))])]
        : []),
      ...(reasons ? [tagged(1, namedBits(reasons.map((reason) => REVOCATION_REASONS.indexOf(reason) + 1)))] : []),
      ...(crl_issuer ? [wrapped(2, names(crl_issuer, 'CRL issuer'))] : []),
    );
  });
}
