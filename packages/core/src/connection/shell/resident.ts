import { createHash } from 'node:crypto';
import type { Resident } from '../resident.ts';
import { word, words } from './quote.ts';
import type { Reply, Request } from './request.ts';
import { setupScript } from './scripts.ts';

/** A shell has one resident. To a task with another program or environment, it seems to have none. */
export function shellResident(
  argv: readonly string[],
  environment: Readonly<Record<string, string>>,
  send: (request: Request) => Promise<Reply>,
): Resident {
  const setup = setupScript({ environment });
  const key = createHash('sha256').update(setup).update(words(argv)).digest('hex');
  return {
    async start(greeting) {
      await send({ script: `${setup}; _u_settle ${key} ${word(greeting)} ${words(argv)}` });
    },
    async ask(line) {
      const { status, output } = await send({ script: `_u_converse ${key} ${word(line)}`, affectsLogin: true });
      return status === 0 ? output.text('stdout').replace(/\n$/, '') : undefined;
    },
  };
}
