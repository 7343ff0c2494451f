import { hasCode } from '../errors/error.ts';
import type { Module } from '../module/define.ts';
import { entriesOf } from '../playbook/inherited.ts';
import { asList, type Located } from '../playbook/located.ts';
import { OMIT } from '../template/index.ts';
import { toStr } from '../values/repr.ts';
import { isDict } from '../values/value.ts';
import type { TaskContext } from './context.ts';

/** The `environment` of every level, the innermost last. */
export async function renderEnvironment(
  { inputs, keywords }: TaskContext,
  { gathersFacts }: Pick<Module, 'gathersFacts'>,
): Promise<Record<string, string>> {
  const environment: Record<string, string> = {};
  const passOverIfEarly = (error: unknown): undefined => {
    // A play's environment may be built from the very facts that are being gathered.
    if (gathersFacts && hasCode(error, 'undefined') && /ansible_(env|facts)|'env'/.test(error.message))
      return undefined;
    throw error;
  };
  for (const written of entriesOf(inputs.task.inherited.keywords, 'environment').flatMap(oneVariableEach)) {
    for (const part of asList((await keywords.render('environment', written).catch(passOverIfEarly))?.value)) {
      if (!isDict(part)) inputs.services.warn(`could not parse environment value, skipping: ${toStr(written.value)}`);
      else for (const [name, value] of part) if (value !== OMIT) environment[toStr(name)] = toStr(value);
    }
  }
  return environment;
}

function oneVariableEach({ value, origin }: Located): Located[] {
  return isDict(value) ? [...value].map((entry) => ({ value: new Map([entry]), origin })) : [{ value, origin }];
}
