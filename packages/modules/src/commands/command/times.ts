/** Microseconds since the epoch. */
export function now(): number {
  return Math.round((performance.timeOrigin + performance.now()) * 1000);
}

/** The keys of a result that say when a command ran. */
export function timesSince(start: number): { start: string; end: string; delta: string } {
  const end = now();
  return { start: formatTime(start), end: formatTime(end), delta: formatDuration(end - start) };
}

function fraction(microseconds: number): string {
  return String(microseconds % 1e6).padStart(6, '0');
}

function formatTime(microseconds: number): string {
  const date = new Date(Math.floor(microseconds / 1000));
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return `${local.toISOString().slice(0, 19).replace('T', ' ')}.${fraction(microseconds)}`;
}

function formatDuration(microseconds: number): string {
  const minutesAndSeconds = new Date(Math.floor(microseconds / 1000)).toISOString().slice(14, 19);
  return `${Math.floor(microseconds / 3.6e9)}:${minutesAndSeconds}.${fraction(microseconds)}`;
}
