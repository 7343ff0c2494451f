import type { RunEvent } from '@understudy/core';
import type { Output, Overlay } from '../output.ts';

const REFRESH_MS = 150;
const MAX_HOST_LINES = 8;
const BAR_WIDTH = 20;

interface Running {
  readonly title: string;
  readonly since: number;
  retries: number;
  /** The end of its output, from which the last line is taken. */
  tail: string;
}

/** A few lines below the usual text that say what the run is waiting for. */
export class LiveView implements Overlay {
  private readonly running = new Map<string, Running>();
  private title = '';
  private total = 0;
  private done = 0;
  private readonly timer: NodeJS.Timeout;

  constructor(
    private readonly output: Output,
    private readonly now: () => number = Date.now,
  ) {
    output.overlay = this;
    this.timer = setInterval(() => output.flush(), REFRESH_MS).unref();
  }

  readonly onEvent = (event: RunEvent): void => {
    const running = 'host' in event ? this.running.get(event.host) : undefined;
    if (event.type === 'task-start') {
      // Under the free strategy hosts start one by one, and the counts are of all that are under way.
      if (this.running.size === 0) [this.total, this.done] = [0, 0];
      this.title = event.task.title;
      this.total += event.hosts.length;
    } else if (event.type === 'host-start')
      this.running.set(event.host, { title: event.task.title, since: this.now(), retries: 0, tail: '' });
    else if (event.type === 'host-end') this.done += Number(this.running.delete(event.host));
    else if (event.type === 'retry' && running) running.retries++;
    else if (event.type === 'output' && running)
      running.tail = (running.tail + event.chunk.subarray(-1000).toString()).slice(-1000);
    else if (event.type === 'recap') this.running.clear();
  };

  /** The slowest hosts come first. */
  lines(): string[] {
    const hosts = [...this.running];
    if (hosts.length === 0) return [];
    const filled = Math.round((BAR_WIDTH * this.done) / this.total);
    const counts = `${this.done} done, ${hosts.length} running, ${this.total - this.done - hosts.length} waiting`;
    const shown = hosts.slice(0, MAX_HOST_LINES);
    const width = Math.max(...shown.map(([name]) => name.length));
    const more = hosts.length > shown.length ? [`  and ${hosts.length - shown.length} more`] : [];
    const heading = `[${'='.repeat(filled).padEnd(BAR_WIDTH)}] ${counts}: ${this.title}`;
    return [
      '',
      heading,
      ...shown.map(([name, running], index) =>
        this.hostLine(name.padEnd(width), running, index === 0 && this.total > 1),
      ),
      ...more,
    ];
  }

  stop(): void {
    clearInterval(this.timer);
    this.running.clear();
    this.output.flush();
  }

  private hostLine(name: string, { title, since, retries, tail }: Running, isSlowest: boolean): string {
    const seconds = `${((this.now() - since) / 1000).toFixed(1)}s`.padStart(6);
    const notes = [isSlowest && 'slowest', retries > 0 && `retry ${retries}`, title !== this.title && title]
      .filter(Boolean)
      .join(', ');
    const last = tail.split(/[\r\n]/).findLast((line) => line.trim() !== '');
    return `  ${name} ${seconds}${notes ? ` (${notes})` : ''}${last ? `  ${last.trim()}` : ''}`;
  }
}
