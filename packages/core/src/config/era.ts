import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UnderstudyError } from '../errors/error.ts';
import { toDict } from '../values/data.ts';
import { CLASSIC, CLASSIC_NATIVE, type Dialect, NATIVE } from '../values/dialect.ts';
import type { Dict } from '../values/value.ts';
import { isFile, statOf } from './paths.ts';
import { type Requirement, requirementIn } from './requirements.ts';
import type { Settings } from './settings.ts';

/** Which Ansible a run stands in for. */
export interface Era {
  readonly minor: number;
  readonly patch: number;
  /** Such as `2.17.14`. */
  readonly version: string;
  readonly dialect: Dialect;
  /** The requirements.txt that chose it, if one did. */
  readonly pinnedBy?: string | undefined;
}

/** The patch that a series 2.N reports when none is asked for: a late one, so that a playbook's minimum is met. */
const LAST_PATCH: Readonly<Record<number, number>> = {
  9: 27,
  10: 17,
  11: 12,
  12: 10,
  13: 13,
  14: 18,
  15: 13,
  16: 14,
  17: 14,
  18: 19,
  19: 13,
  20: 7,
  21: 4,
};
const DEFAULT_SERIES = 18;
const OLDEST_SERIES = 9;
/** The newest whose results Understudy's have been compared with. */
export const NEWEST_COMPARED_SERIES = 20;
/** No series, and no patch of one, has a higher number. */
const HIGHEST_NUMBER = 40;
const FIRST_NATIVE_SERIES = 19;
/** From version 3 on, the `ansible` package N carries ansible-core 2.(N + 7). */
const PACKAGE_OFFSET = 7;

/** The version that the user chose; else the one that the project pins; else 2.18. */
export function chooseEra(settings: Settings, playbookFolder: string): Era {
  const chosen = settings.get('UNDERSTUDY_ANSIBLE_VERSION');
  const pin = chosen ? undefined : (findPin(playbookFolder) ?? findPin(settings.cwd));
  const wanted = chosen || (pin?.version ?? `2.${DEFAULT_SERIES}`);
  const [, minorText, patchText] = /^2\.(\d+)(?:\.(\d+))?$/.exec(wanted) ?? [];
  const minor = Number(minorText);
  if (!(minor >= OLDEST_SERIES)) {
    throw new UnderstudyError('usage', `Understudy cannot stand in for Ansible '${wanted}'`, {
      origin: pin && { file: pin.file },
      hint: 'Give --ansible-version a version of ansible-core from 2.9 on, such as 2.17 or 2.17.6.',
    });
  }
  const patch = patchText === undefined ? (LAST_PATCH[minor] ?? 0) : Number(patchText);
  const classic = settings.get('DEFAULT_JINJA2_NATIVE') ? CLASSIC_NATIVE : CLASSIC;
  const dialect = minor >= FIRST_NATIVE_SERIES ? NATIVE : classic;
  return { minor, patch, version: `2.${minor}.${patch}`, dialect, pinnedBy: pin?.file };
}

type Version = Pick<Era, 'minor' | 'patch'>;

/** Each series with that patch, oldest first. */
export function knownEras(): Version[] {
  return Object.entries(LAST_PATCH).map(([minor, patch]) => ({ minor: Number(minor), patch }));
}

/** The variable `ansible_version`. */
export function versionFacts({ minor, patch }: Version): Dict {
  const full = `2.${minor}.${patch}`;
  return toDict({ string: full, full, major: 2, minor, revision: patch });
}

/** Searches the folder and the one above it, where a project with a playbooks/ folder has its root. */
function findPin(folder: string): { version: string; file: string } | undefined {
  for (const each of statOf(join(folder, '.git')) ? [folder] : [folder, dirname(folder)]) {
    const file = join(each, 'requirements.txt');
    const version = isFile(file) ? pinnedVersion(readFileSync(file, 'utf8')) : undefined;
    if (version) return { version, file };
  }
  return undefined;
}

/**
 * The version of ansible-core that a requirements.txt calls for, itself or through `ansible`. Of a range it is the
 * default series if that is in it, and otherwise the nearest to that.
 */
export function pinnedVersion(requirements: string): string | undefined {
  const requirement = requirementIn(requirements);
  if (!requirement) return undefined;
  const distance = (minor: number): number => Math.abs(minor - DEFAULT_SERIES);
  const series = countdown(HIGHEST_NUMBER).sort((a, b) => distance(a) - distance(b));
  return series.map((minor) => versionWithin(minor, requirement)).find(Boolean);
}

/** Only a series, if its usual patch will do. */
function versionWithin(minor: number, { isCore, allows, turningPoints }: Requirement): string | undefined {
  if (!isCore) {
    const isAllowed = turningPoints.some((second) =>
      turningPoints.some((third) => allows([minor - PACKAGE_OFFSET, second, third])),
    );
    return isAllowed && minor > OLDEST_SERIES ? `2.${minor}` : undefined;
  }
  const patches = countdown(HIGHEST_NUMBER).filter((patch) => allows([2, minor, patch]));
  if (patches.length > 1 && patches.includes(LAST_PATCH[minor] ?? 0)) return `2.${minor}`;
  return patches.length > 0
    ? `2.${minor}.${patches.includes(HIGHEST_NUMBER) ? patches.at(-1) : patches[0]}`
    : undefined;
}

function countdown(from: number): number[] {
  return Array.from({ length: from + 1 }, (_, index) => from - index);
}
