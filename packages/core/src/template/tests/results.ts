import { asDict } from '../../values/collections.ts';
import { fault } from '../../values/fault.ts';
import { truthy } from '../../values/truth.ts';
import { type Dict, isDict, sequenceItems } from '../../values/value.ts';
import { aliased, type Context, contextual, type Plugin, type PluginTable } from '../context.ts';

function ofResult(name: string, holds: (result: Dict, context: Context) => boolean): Plugin {
  return contextual('result', (context, value) => {
    const result = asDict(value);
    if (!result) throw fault(`The '${name}' test expects a dictionary`);
    return holds(result, context);
  });
}

const flag = (name: string, wanted = true): Plugin => ofResult(name, (result) => truthy(result.get(name)) === wanted);

function changed(result: Dict): boolean {
  if (result.has('changed')) return truthy(result.get('changed'));
  return sequenceItems(result.get('results'))?.some((item) => isDict(item) && truthy(item.get('changed'))) ?? false;
}

/** A task that was not asynchronous has both started and finished. */
function jobState(name: string): Plugin {
  return ofResult(name, (result, { environment }) => {
    if (!result.has(name))
      environment.warn(`The '${name}' test expects an async task, but a non-async task was tested`);
    return !result.has(name) || truthy(result.get(name));
  });
}

/** Tests of a registered result. */
export const RESULT_TESTS: PluginTable = {
  ...aliased('changed change', ofResult('changed', changed)),
  ...aliased('failed failure', flag('failed')),
  ...aliased('skipped skip', flag('skipped')),
  ...aliased('succeeded success successful', flag('failed', false)),
  finished: jobState('finished'),
  reachable: flag('unreachable', false),
  started: jobState('started'),
  timedout: ofResult('timedout', (result) => truthy(asDict(result.get('timedout'))?.get('period'))),
  unreachable: flag('unreachable'),
};
