import { fault } from '../../values/fault.ts';
import { expectText } from '../../values/signature.ts';
import { contextual, type Plugin } from '../context.ts';
import { Options } from '../lookups/options.ts';

/** Whether a task could run a module of this name. */
export const isModule = contextual('term', ({ outside }, term) => {
  const name = expectText(term);
  return outside.once(`module ${name}`, ({ installed }) => installed?.hasModule(name) ?? false);
});

export const collectionVersion: Plugin = ({ outside }, terms, keywords) => {
  const options = new Options(keywords);
  return terms.map(expectText).map((name) => {
    if (!/^\w+\.\w+$/.test(name)) throw fault(`'${name}' is not the name of a collection`);
    const version = outside.once(`collection ${name}`, ({ installed }) => installed?.versionOf(name));
    if (version === undefined) return options.text('result_not_found') ?? null;
    return version ?? options.text('result_no_version') ?? '*';
  });
};
