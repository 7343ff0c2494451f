import { compareLoose, compareSemantic, UnderstudyError } from '@understudy/core';

const OPERATORS: Readonly<Record<string, (order: number) => boolean>> = {
  '==': (order) => order === 0,
  '!=': (order) => order !== 0,
  '>=': (order) => order >= 0,
  '>': (order) => order > 0,
  '<=': (order) => order <= 0,
  '<': (order) => order < 0,
};

/** Semantic versions' order: by number, and a pre-release before its release. */
export function compareVersions(a: string, b: string): number {
  return compareSemantic(asSemantic(a), asSemantic(b));
}

export function isPrerelease(version: string): boolean {
  return /^[^+]*-/.test(version);
}

/** The newest of a role's versions. They are any tags that its author chose, so their order is the loose one. */
export function newestRoleVersion(versions: readonly string[]): string | undefined {
  try {
    return [...versions].sort(compareLoose).at(-1);
  } catch (cause) {
    const hint = 'Name the version that you want.';
    throw new UnderstudyError('failed', `Unable to compare role versions (${versions.join(', ')})`, { hint, cause });
  }
}

/** A range is `*`, or comparisons joined by commas, such as `>=1.2,<2,!=1.4.0`. */
export function satisfies(version: string, range: string | undefined): boolean {
  return (range ?? '*').split(',').every((term) => {
    const [, operator = '==', bound = ''] = /^\s*([=!<>]=|[<>]|=)?\s*(.*?)\s*$/.exec(term) ?? [];
    return (
      bound === '*' ||
      bound === '' ||
      version === '*' ||
      (OPERATORS[operator] ?? OPERATORS['=='])?.(compareVersions(version, bound))
    );
  });
}

/** A range's bound may be short, as `2` is for `2.0.0`. */
function asSemantic(version: string): string {
  return version.replace(/^v?(\d+(?:\.\d+)*)/, (_, release: string) =>
    [...release.split('.').map(Number), 0, 0].slice(0, 3).join('.'),
  );
}
