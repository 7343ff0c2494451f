/** The `async` jobs of modules that cannot detach on the host. They run here, so the run must outlast them. */
export class Jobs {
  private readonly running = new Set<Promise<unknown>>();

  /** The job deals with its own errors. */
  add(job: Promise<unknown>): void {
    this.running.add(job);
    job.then(() => this.running.delete(job));
  }

  async finish(say: (message: string) => void): Promise<void> {
    if (this.running.size === 0) return;
    say(`Waiting for ${this.running.size} async job(s) that run on the controller.`);
    await Promise.all(this.running);
  }
}
