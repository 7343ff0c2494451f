const MAX_LISTED = 12;

const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
  ['second', 1],
] as const;

/** As "at 2026-03-01 14:05 UTC, 3 hours ago". */
export function describeTime(time: number, now = Date.now()): string {
  const seconds = Math.max(0, now - time) / 1000;
  const [unit, size] = UNITS.find(([, each]) => seconds >= 2 * each) ?? UNITS[3];
  const count = Math.floor(seconds / size);
  const clock = new Date(time).toISOString().slice(0, 16).replace('T', ' ');
  return `at ${clock} UTC, ${count} ${unit}${count === 1 ? '' : 's'} ago`;
}

export function listOf(names: Iterable<string>): string {
  const all = [...new Set(names)];
  const more = all.length > MAX_LISTED ? ` and ${all.length - MAX_LISTED} more` : '';
  return `${all.slice(0, MAX_LISTED).join(', ')}${more}`;
}
