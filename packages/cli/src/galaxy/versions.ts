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
  const [[releaseA, preA], [releaseB, preB]] = [partsOf(a), partsOf(b)];
  const byText = (x: string, y: string): number => x.localeCompare(y, 'en', { numeric: true });
  if (releaseA !== releaseB) return byText(releaseA, releaseB);
  return preA === undefined || preB === undefined
    ? Number(preA === undefined) - Number(preB === undefined)
    : byText(preA, preB);
}

export function isPrerelease(version: string): boolean {
  return partsOf(version)[1] !== undefined;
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

function partsOf(version: string): [release: string, prerelease: string | undefined] {
  const [, release = '', prerelease] = /^v?([^-+]*)(?:-([^+]*))?/.exec(version) ?? [];
  return [[...release.split('.'), '0', '0'].slice(0, Math.max(3, release.split('.').length)).join('.'), prerelease];
}
