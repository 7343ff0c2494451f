import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { PAGE_BODY, PAGE_SCRIPT, PAGE_STYLE } from './page.ts';
import { mergedStats, type RunRecord } from './records.ts';

/** Writes one page that needs nothing else. What hosts said travels as JSON, and is only ever set as text. */
export function writeReport(file: string, runs: readonly (readonly RunRecord[])[]): void {
  const data = JSON.stringify(pageData(runs)).replaceAll('<', '\\u003c');
  const body = `${PAGE_BODY}\n<script type="application/json" id="data">${data}</script>`;
  writePage(file, 'Understudy report', body, PAGE_SCRIPT);
}

/** The browser is told to load nothing, and to run no script but this one. */
export function writePage(file: string, title: string, body: string, script?: string): void {
  const digest = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
  const policy = `default-src 'none'; script-src ${script ? digest(script) : "'none'"}; style-src ${digest(PAGE_STYLE)}`;
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${title}</title>
<style>${PAGE_STYLE}</style>
${body}
${script ? `<script>${script}</script>` : ''}
</html>
`;
  writeFileSync(file, page, { mode: 0o600 });
}

/** Names are listed once, and a step is a row of numbers: a large run has 150,000 of them. */
function pageData(runs: readonly (readonly RunRecord[])[]): object {
  const records = runs.flat();
  const steps = records.filter((record) => record.type === 'step');
  const origin = steps.reduce((earliest, { start }) => Math.min(earliest, start), Date.now());
  const hosts = [...new Set(steps.map(({ host }) => host))].sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  const hostIndexes = new Map(hosts.map((host, index) => [host, index]));
  const tasks = new Map<string, { index: number; names: string[] }>();
  const rows = steps.map(({ play, task, place, host, start, end, status, message, diff }) => {
    const key = `${play}\n${task}\n${place}`;
    const known = tasks.get(key) ?? { index: tasks.size, names: [task, play, place] };
    tasks.set(key, known);
    const row = [known.index, hostIndexes.get(host), start - origin, end - start, status];
    return message || diff ? [...row, message ?? '', diff ?? ''] : row;
  });
  const playbooks = [...new Set(records.flatMap((record) => (record.type === 'run' ? [record.playbook] : [])))];
  return {
    playbooks,
    origin,
    hosts,
    tasks: [...tasks.values()].map(({ names }) => names),
    steps: rows,
    stats: [...mergedStats(runs)],
  };
}
