import type { PlaybookListing, PlayListing } from '@understudy/core';
import type { Output } from '../output.ts';

export interface ListingParts {
  readonly hosts: boolean;
  readonly tasks: boolean;
  readonly tags: boolean;
}

/** The text of `--list-hosts`, `--list-tasks`, `--list-tags` and, with none of those, `--syntax-check`. */
export function showListing({ name, plays }: PlaybookListing, parts: ListingParts, output: Output): void {
  output.line(`\nplaybook: ${name}`);
  if (!parts.hosts && !parts.tasks && !parts.tags) return;
  for (const [index, play] of plays.entries()) {
    output.line(`\n  play #${index + 1} (${play.patterns.join(',')}): ${play.name}\tTAGS: [${play.tags.join(',')}]`);
    for (const line of linesOf(play, parts)) output.line(line);
  }
}

function linesOf({ patterns, hosts, tasks, tags }: PlayListing, parts: ListingParts): string[] {
  const sorted = (names: readonly string[]): string => `[${[...new Set(names)].sort().join(', ')}]`;
  const lines: string[] = [];
  if (parts.hosts) {
    lines.push(
      `    pattern: [${patterns.map((pattern) => `'${pattern}'`).join(', ')}]`,
      `    hosts (${hosts.length}):`,
    );
    lines.push(...hosts.map((host) => `      ${host}`));
  }
  if (parts.tasks) lines.push('    tasks:', ...tasks.map((task) => `      ${task.title}\tTAGS: ${sorted(task.tags)}`));
  if (parts.tags) lines.push(`      TASK TAGS: ${sorted([...tags, ...tasks.flatMap((task) => task.tags)])}`);
  return lines;
}
