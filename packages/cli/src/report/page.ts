/** The three fixed parts of the report. The script runs in the reader's browser. */

export const PAGE_STYLE = `
:root { color-scheme: light dark; --faint: #8883; --soft: #888; }
body { font: 14px/1.45 system-ui, sans-serif; margin: 2rem auto; max-width: 75rem; padding: 0 1rem; }
h1 { margin-bottom: 0; font-size: 1.5rem; }
h2 { margin: 2rem 0 .5rem; font-size: 1.1rem; }
h3 { margin: 1rem 0 .25rem; font-size: 1rem; }
#summary, #pointed, .soft { color: var(--soft); }
#pointed { min-height: 1.5em; margin: .25rem 0; white-space: nowrap; overflow: hidden; }
#frame { max-height: 32rem; overflow-y: auto; }
canvas { display: block; width: 100%; }
table { border-collapse: collapse; width: 100%; }
th, td { text-align: left; padding: .2rem 1rem .2rem 0; border-bottom: 1px solid var(--faint); overflow-wrap: anywhere; }
td:first-child { white-space: nowrap; font-variant-numeric: tabular-nums; }
input { font: inherit; padding: .4rem; width: 100%; box-sizing: border-box; }
details { border-bottom: 1px solid var(--faint); padding: .3rem 0; }
summary { cursor: pointer; overflow-wrap: anywhere; }
pre { margin: .5rem 0; padding: .5rem; background: var(--faint); white-space: pre-wrap; overflow-wrap: anywhere; }
.ok, .added { color: #2e9e5b; } .changed { color: #c98a00; } .skipped { color: #7d9cb5; } .ignored { color: #a45bc4; }
.interrupted { color: #e0662b; } .failed, .unreachable, .removed { color: #d93f3f; }
`;

export const PAGE_BODY = `<h1 id="title"></h1>
<p id="summary"></p>
<h2>Timeline</h2>
<p id="legend"></p>
<div id="frame"><canvas id="timeline" role="img" aria-label="What each host was doing, over time"></canvas></div>
<p id="pointed"></p>
<h2>Slowest tasks</h2>
<table id="slowest"><tr><th>Longest<th>Task<th>On<th>Written at</table>
<h2>Failures and diffs</h2>
<input id="search" type="search" placeholder="Search hosts, tasks, messages and diffs" aria-label="Search">
<p id="count" class="soft"></p>
<div id="found"></div>
<h2>Recap</h2>
<table id="recap"><tr><th>Host<th>ok<th>changed<th>unreachable<th>failed<th>skipped<th>rescued<th>ignored</table>`;

export const PAGE_SCRIPT = String.raw`
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId('data').textContent);
const steps = data.steps.map(([task, host, start, length, status, message = '', diff = '']) =>
  ({ task: data.tasks[task], host, start, length, status, message, diff }));
const total = steps.reduce((latest, step) => Math.max(latest, step.start + step.length), 1);
const STATUSES = ['skipped', 'ok', 'changed', 'ignored', 'interrupted', 'failed', 'unreachable'];
const SHOWN = 200, ROW = 18, LABEL = 150;

const seconds = (ms) => (ms < 60000 ? (ms / 1000).toFixed(2) + ' s' : (ms / 60000).toFixed(1) + ' min');
const caption = (step) => data.hosts[step.host] + ': ' + step.task[0] + ' (' + step.status + ', ' + seconds(step.length) + ')';

function add(parent, tag, text = '', className = '') {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
}

function addRow(table, cells) {
  const row = add(byId(table), 'tr');
  for (const cell of cells) add(row, 'td', cell);
}

function drawTimeline() {
  const canvas = byId('timeline'), scale = devicePixelRatio, width = canvas.clientWidth, height = data.hosts.length * ROW;
  Object.assign(canvas, { width: width * scale, height: height * scale });
  const pen = canvas.getContext('2d'), perMs = (width - LABEL - 2) / total;
  pen.scale(scale, scale);
  pen.font = '12px system-ui, sans-serif';
  pen.fillStyle = getComputedStyle(document.body).color;
  data.hosts.forEach((host, row) => pen.fillText(host, 0, row * ROW + 13, LABEL - 8));
  // The worse a status, the later it is drawn, so that one failure shows among a thousand steps.
  for (const status of STATUSES) {
    pen.fillStyle = getComputedStyle(byId('legend').querySelector('.' + status)).color;
    for (const step of steps) {
      if (step.status === status) pen.fillRect(LABEL + step.start * perMs, step.host * ROW + 2, Math.max(1.5, step.length * perMs - 0.5), ROW - 4);
    }
  }
  canvas.onmousemove = ({ offsetX, offsetY }) => {
    const time = (offsetX - LABEL) / perMs, host = Math.floor(offsetY / ROW);
    const step = steps.findLast((each) => each.host === host && each.start <= time && time <= each.start + each.length + 2 / perMs);
    byId('pointed').textContent = step ? caption(step) : '';
  };
}

function listSlowest() {
  const slowest = new Map();
  for (const step of steps) if (step.length > (slowest.get(step.task)?.length ?? -1)) slowest.set(step.task, step);
  for (const step of [...slowest.values()].sort((a, b) => b.length - a.length).slice(0, 10)) {
    addRow('slowest', [seconds(step.length), step.task[0], data.hosts[step.host], step.task[2]]);
  }
}

const notable = steps.filter((step) => step.message || step.diff)
  .sort((a, b) => STATUSES.indexOf(b.status) - STATUSES.indexOf(a.status))
  .map((step) => ({ step, text: [caption(step), step.task[2], step.message, step.diff].join('\n').toLowerCase() }));

function search() {
  const words = byId('search').value.toLowerCase().split(/\s+/);
  const found = notable.filter(({ text }) => words.every((word) => text.includes(word)));
  byId('count').textContent = found.length + ' of ' + notable.length + (found.length > SHOWN ? '; the first ' + SHOWN + ' are listed' : '');
  byId('found').replaceChildren();
  for (const { step } of found.slice(0, SHOWN)) {
    const details = Object.assign(add(byId('found'), 'details'), { open: found.length <= 3 });
    add(details, 'summary', caption(step), step.status);
    if (step.message) add(details, 'pre', step.message);
    const diff = step.diff && add(details, 'pre');
    for (const line of diff ? step.diff.split('\n') : []) add(diff, 'span', line + '\n', { '+': 'added', '-': 'removed' }[line[0]]);
  }
}

document.title = byId('title').textContent = data.playbooks.join(', ');
byId('summary').textContent = [new Date(data.origin).toLocaleString(), seconds(total), data.hosts.length + ' hosts', data.tasks.length + ' tasks'].join(' \u00b7 ');
for (const status of STATUSES) add(byId('legend'), 'span', '\u25a0 ' + status + ' ', status);
for (const [host, counts] of data.stats) {
  addRow('recap', [host, ...['ok', 'changed', 'unreachable', 'failed', 'skipped', 'rescued', 'ignored'].map((key) => String(counts[key]))]);
}
addEventListener('resize', drawTimeline);
byId('search').oninput = search;
drawTimeline();
listSlowest();
search();
`;
