import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Semaphore } from './semaphore.ts';

/** All the runs of a process share its cores. */
const cores = new Semaphore(availableParallelism());

/**
 * Has another core call `work` with the module of Node's that `library` names, and a copy of `input`. The thread gets the source
 * text of `work`, which so may use nothing else of its file.
 */
export function inThread<Library, Input, Output>(
  work: (library: Library, input: Input) => Output,
  library: `node:${string}`,
  input: Input,
): Promise<Output> {
  const program = `const { parentPort, workerData } = require('node:worker_threads');
    parentPort.postMessage((${work})(require('${library}'), workerData));`;
  return cores.use(async () => {
    const { Worker } = await import('node:worker_threads');
    const [output] = await once(
      new Worker(program, { eval: true, workerData: input, execArgv: [], env: {} }),
      'message',
    );
    return output as Output;
  });
}
