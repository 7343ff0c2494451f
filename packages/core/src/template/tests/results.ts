import { asDict } from '../../values/collections.ts';
import { fault } from '../../values/fault.ts';
import { truthy } from '../../values/truth.ts';
import { type Dict, isDict, sequenceItems, type Value } from '../../values/value.ts';
import { aliased, type Context, contextual, type Plugin, type PluginTable } from '../context.ts';

function ofResult(name: string, holds: (result: Dict, context: Context) => Value): Plugin {
  return contextual('result', (context, value) => {
    const result = asDict(value);
    if (!result) throw fault(`The '${name}' test expects a dictionary`);
    // Up to 2.18, a test gives whatever the key holds.
    const answer = holds(result, context);
    return context.environment.dialect.revisedPlugins ? truthy(answer) : answer;
  });
}

const flag = (name: string): Plugin => ofResult(name, (result) => result.get(name) ?? false);
const noFlag = (name: string): Plugin => ofResult(name, (result) => !truthy(result.get(name)));

function changed(result: Dict): Value {
  if (result.has('changed')) return result.get('changed') ?? null;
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
  ...aliased('succeeded success successful', noFlag('failed')),
  finished: jobState('finished'),
  reachable: noFlag('unreachable'),
  started: jobState('started'),
  timedout: ofResult('timedout', (result) => truthy(asDict(result.get('timedout'))?.get('period'))),
  unreachable: flag('unreachable'),
};
