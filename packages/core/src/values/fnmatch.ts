/** Python's `fnmatch.fnmatchcase`: `*` and `?` match any character, `/` and a leading dot included. */
export function fnmatch(name: string, pattern: string): boolean {
  return hasWildcard(pattern) ? wildcardRegExp(pattern).test(name) : name === pattern;
}

export function hasWildcard(pattern: string): boolean {
  return /[*?[]/.test(pattern);
}

/** The pattern as a regular expression, for matching many names. */
export function wildcardRegExp(pattern: string): RegExp {
  const source = pattern.replace(
    /\*+|\[(!?)((?<=!).[^\]]*|[^!][^\]]*)\]|./gsu,
    (piece, negated?: string, set?: string) => {
      if (set !== undefined) return `[${negated ? '^' : ''}${setSource(set)}]`;
      if (piece.startsWith('*')) return '.*';
      return piece === '?' ? '.' : literal(piece);
    },
  );
  return new RegExp(`^${source}$`, 'su');
}

function setSource(set: string): string {
  return set.replace(/(.)(?:-(.))?/gsu, (_, low: string, high?: string) => {
    if (high === undefined) return literal(low);
    return low <= high ? `${literal(low)}-${literal(high)}` : '';
  });
}

function literal(character: string): string {
  return `\\u{${character.codePointAt(0)?.toString(16)}}`;
}
