import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UnderstudyError } from '../errors/error.ts';
import { toDict } from '../values/data.ts';
import { CLASSIC, CLASSIC_NATIVE, type Dialect, NATIVE } from '../values/dialect.ts';
import type { Dict } from '../values/value.ts';
import { isFile, statOf } from './paths.ts';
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
  18: 12,
  19: 5,
  20: 3,
};
const DEFAULT_VERSION = '2.18';
const FIRST_NATIVE_SERIES = 19;
/** From version 3 on, the `ansible` package N carries ansible-core 2.(N + 7). */
const PACKAGE_OFFSET = 7;

/** The version that the user chose; else the one that the project pins; else 2.18. */
export function chooseEra(settings: Settings, playbookFolder: string): Era {
  const chosen = settings.get('UNDERSTUDY_ANSIBLE_VERSION');
  const pin = chosen ? undefined : (findPin(playbookFolder) ?? findPin(settings.cwd));
  const wanted = chosen || (pin?.version ?? DEFAULT_VERSION);
  const [, minorText, patchText] = /^2\.(\d+)(?:\.(\d+))?$/.exec(wanted) ?? [];
  const minor = Number(minorText);
  const last = LAST_PATCH[minor];
  if (last === undefined) {
    throw new UnderstudyError('usage', `Understudy cannot stand in for Ansible '${wanted}'`, {
      origin: pin && { file: pin.file },
      hint: 'Give --ansible-version a version of ansible-core from 2.9 to 2.20, such as 2.17 or 2.17.6.',
    });
  }
  const patch = patchText === undefined ? last : Number(patchText);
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

/** The version of ansible-core that a requirements.txt pins with `==` or `~=`, itself or through `ansible`. */
export function pinnedVersion(requirements: string): string | undefined {
  const pinOf = (name: string): RegExpExecArray | null =>
    new RegExp(`^\\s*${name}\\s*([=~])=\\s*(\\d+)(?:\\.(\\d+))?(?:\\.(\\d+))?`, 'im').exec(requirements);
  const [, operator, major, minor, patch] = pinOf('ansible[-_](?:core|base)') ?? pinOf('ansible') ?? [];
  if (major === undefined) return undefined;
  if (major !== '2') return `2.${Number(major) + PACKAGE_OFFSET}`;
  return operator === '=' && patch !== undefined ? `2.${minor}.${patch}` : `2.${minor}`;
}
