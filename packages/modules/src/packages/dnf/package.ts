import { linesOf } from '../../shared/commands.ts';
import { compareRpm } from '../versions.ts';

export interface Package {
  readonly name: string;
  readonly epoch: string;
  readonly version: string;
  readonly release: string;
  readonly arch: string;
  /** Only dnf knows it. */
  readonly repo?: string | undefined;
}

export const RPM_FORMAT = '%{NAME}|%{EPOCHNUM}|%{VERSION}|%{RELEASE}|%{ARCH}\\n';
export const DNF_FORMAT = '%{name}|%{epoch}|%{version}|%{release}|%{arch}|%{repoid}\n';

/** Reads either format, and passes over whatever else the tool said. */
export function parsePackages(output: string): Package[] {
  return linesOf(output).flatMap((line) => {
    const [name = '', epoch = '', version = '', release = '', arch, repo] = line.split('|');
    return arch === undefined ? [] : [{ name, epoch, version, release, arch, repo }];
  });
}

function fullVersion({ epoch, version, release }: Package): string {
  return `${epoch === '0' ? '' : `${epoch}:`}${version}-${release}`;
}

/** Its name, epoch, version, release and architecture, as dnf writes them. */
export function nevraOf(each: Package): string {
  return `${each.name}-${fullVersion(each)}.${each.arch}`;
}

/** Whether a version of the first candidate is installed that is newer than every candidate for its architecture. */
export function isOutdone(candidates: readonly Package[], installed: readonly Package[]): boolean {
  return installed.some((present) => {
    const rivals = candidates.filter(({ arch }) => arch === present.arch);
    const isNewer = (rival: Package): boolean => compareRpm(fullVersion(present), fullVersion(rival)) > 0;
    return present.name === candidates[0]?.name && rivals.length > 0 && rivals.every(isNewer);
  });
}
