import { closeSync } from 'node:fs';
import { ignore } from '../concurrency/promises.ts';
import { UnderstudyError } from '../errors/error.ts';
import type { Value } from '../values/value.ts';
import { type Caller, Exchange, hear, type Message } from './exchange.ts';
import type { Service } from './launch.ts';
import { PythonProcess } from './process.ts';
import type { BridgeServices } from './services.ts';

/**
 * A Python process for whose replies the whole run waits. Variables are read, and events are emitted, by code that
 * cannot wait for a promise; and what a callback prints must come before the next event's text.
 */
export class BlockingChild {
  hasEnded = false;
  private readonly python: PythonProcess;
  private isClosed = false;

  constructor(
    service: Service,
    private readonly services: BridgeServices,
  ) {
    this.python = new PythonProcess(service, services);
    this.python.child.on('error', ignore).unref();
  }

  request(action: string, args: readonly Value[], caller: Caller): Value {
    const { python } = this;
    const exchange = new Exchange(0, caller, this.services);
    if (this.isClosed) throw exchange.abandon('was called after the end of the run');
    python.write(exchange.request(action, args));
    for (let message = this.next(); message; message = this.next()) {
      if (!('question' in message)) return exchange.conclude(message);
      const answer = exchange.answer(message);
      if (answer instanceof Promise) {
        this.close();
        throw new UnderstudyError('unsupported', `${caller.subject} rendered a template that has to wait for a plugin`);
      }
      python.write(answer);
    }
    this.hasEnded = true;
    const { pid, spawnfile } = python.child;
    throw exchange.abandon(
      pid === undefined
        ? `needs Python on the controller: ${spawnfile} cannot be started`
        : `ended Python ${python.lastOutput()}`,
    );
  }

  /** Waits for Python to end, since a plugin may have left work for then. */
  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.python.endRequests();
    while (this.next());
    closeSync(this.python.replies);
    this.python.closeOutput();
  }

  /** The next message that is not news, or undefined when Python has gone. */
  private next(): Exclude<Message, { news: string }> | undefined {
    const { python, services } = this;
    while (python.messages.length > 0 || python.read()) {
      const message = python.messages.shift();
      if (message && 'news' in message) hear(message, services, services.print);
      else if (message) return message;
    }
    return undefined;
  }
}
