// What a requirements.txt allows of Ansible, by the version specifiers of PEP 440.

/** The numbers of a version, such as `[2, 17, 6]`. */
export type Release = readonly number[];

export interface Requirement {
  /** It names ansible-core itself, or an `ansible` from before the two had different versions. */
  readonly isCore: boolean;
  allows(release: Release): boolean;
  /** If it allows any release of a series, it allows one whose further numbers are among these. */
  readonly turningPoints: readonly number[];
}

const CLAUSE = /(===?|~=|!=|<=?|>=?)\s*(\d+(?:\.\d+)*)(\.\*)?/g;

/** Undefined if it names no version of either package. */
export function requirementIn(text: string): Requirement | undefined {
  const clausesOf = (name: string): RegExpExecArray[] => {
    const line = new RegExp(`^\\s*${name}\\s*(?:\\[.*?\\])?\\s*\\(?\\s*([=~!<>][^;#\\n]*)`, 'im').exec(text);
    return [...(line?.[1] ?? '').matchAll(CLAUSE)];
  };
  const ofCore = clausesOf('ansible[-_](?:core|base)');
  const clauses = ofCore.length > 0 ? ofCore : clausesOf('ansible');
  if (clauses.length === 0) return undefined;
  const bounds = clauses.map(([, operator = '', version = '', star]) => ({
    operator,
    bound: version.split('.').map(Number),
    isPrefix: star !== undefined,
  }));
  return {
    isCore: ofCore.length > 0 || clauses.every(([, , version]) => version?.startsWith('2.')),
    allows: (release) => bounds.every(({ operator, bound, isPrefix }) => meets(release, operator, bound, isPrefix)),
    turningPoints: [...new Set([0, ...bounds.flatMap(({ bound }) => bound.flatMap((number) => [number, number + 1]))])],
  };
}

function meets(release: Release, operator: string, bound: Release, isPrefix: boolean): boolean {
  const order = compare(isPrefix ? release.slice(0, bound.length) : release, bound);
  // `~=2.17` would allow every later series, but is written to mean that one.
  if (operator === '~=')
    return order >= 0 && meets(release, '==', bound.slice(0, Math.max(bound[0] === 2 ? 2 : 1, bound.length - 1)), true);
  return operator === '!=' ? order !== 0 : operator.includes('<=>'.charAt(order + 1));
}

function compare(a: Release, b: Release): number {
  const differences = Array.from({ length: Math.max(a.length, b.length) }, (_, at) => (a[at] ?? 0) - (b[at] ?? 0));
  return Math.sign(differences.find(Boolean) ?? 0);
}
