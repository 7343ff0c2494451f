import { compare } from './compare.ts';
import { fault } from './fault.ts';
import { toInt } from './number.ts';
import type { Value } from './value.ts';

// Each function gives a negative number, zero or a positive number, and throws for versions that it cannot order.

const numberOrWord = (part: string): Value => (/^\d+$/.test(part) ? toInt(BigInt(part)) : part);

/** distutils' LooseVersion: runs of digits and of letters. A number cannot be ordered against a word. */
export function compareLoose(a: string, b: string): number {
  const parts = (version: string): Value[] =>
    version
      .split(/(\d+|[a-z]+|\.)/)
      .filter((part) => part !== '' && part !== '.')
      .map(numberOrWord);
  return compare(parts(a), parts(b));
}

/** distutils' StrictVersion: `1.2`, `1.2.3`, `1.2a1`. */
export function compareStrict(a: string, b: string): number {
  return compare(strictKey(a), strictKey(b));
}

export function compareSemantic(a: string, b: string): number {
  return compare(semanticKey(a), semanticKey(b));
}

export function comparePep440(a: string, b: string): number {
  return compare(pep440Key(a), pep440Key(b));
}

function strictKey(version: string): Value[] {
  const match = /^(\d+)\.(\d+)(?:\.(\d+))?(?:([ab])(\d+))?$/.exec(version);
  if (!match) throw fault(`invalid version number '${version}'`);
  const [, major = '', minor = '', patch = '0', stage = 'final', serial = '0'] = match;
  return [major, minor, patch, stage, serial].map(numberOrWord);
}

/** Pairs that order numbers and words apart, so that the two are never compared. */
function rankedParts(parts: readonly string[], numbersFirst: boolean): Value[] {
  return parts.map(numberOrWord).map((part) => [(typeof part === 'string') === numbersFirst, part]);
}

function semanticKey(version: string): Value[] {
  const match =
    /^((?:(?:0|[1-9]\d*)\.){2}(?:0|[1-9]\d*))(?:-([\da-z-]+(?:\.[\da-z-]+)*))?(?:\+[\da-z-]+(?:\.[\da-z-]+)*)?$/i.exec(
      version,
    );
  const [, core, early] = match ?? [];
  if (core === undefined || /(^|\.)0\d+(\.|$)/.test(early ?? '')) throw fault(`invalid semantic version '${version}'`);
  return [core.split('.').map(numberOrWord), early === undefined, rankedParts(early?.split('.') ?? [], true)];
}

const PEP_440 = new RegExp(
  [
    String.raw`^v?(?:(?<epoch>\d+)!)?(?<release>\d+(?:\.\d+)*)`,
    String.raw`(?:[-_.]?(?<stage>alpha|beta|preview|pre|rc|a|b|c)[-_.]?(?<serial>\d*))?`,
    String.raw`(?:(?:-(?=\d)|[-_.]?(?:post|rev|r)[-_.]?)(?<post>\d*))?`,
    String.raw`(?:[-_.]?dev[-_.]?(?<dev>\d*))?(?:\+(?<local>[a-z\d]+(?:[-_.][a-z\d]+)*))?$`,
  ].join(''),
);

function pep440Key(version: string): Value[] {
  const groups = PEP_440.exec(version.trim().toLowerCase())?.groups;
  if (!groups) throw fault(`Invalid version: '${version}'`);
  const { epoch, release = '', stage, serial, post, dev, local } = groups;
  // Development builds come before alphas, betas, candidates and the release, in that order.
  const unstaged = post === undefined && dev !== undefined ? 0 : 4;
  return [
    Number(epoch ?? 0),
    release
      .replace(/(\.0+)+$/, '')
      .split('.')
      .map(numberOrWord),
    stage === undefined ? unstaged : 'ab'.indexOf(stage.charAt(0)) + 1 || 3,
    Number(serial ?? 0),
    Number(post ?? -1),
    [dev === undefined, Number(dev ?? 0)],
    rankedParts(local?.split(/[-_.]/) ?? [], false),
  ];
}
