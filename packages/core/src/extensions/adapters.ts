import { messageOf, UnderstudyError } from '../errors/error.ts';
import type { Module } from '../module/define.ts';
import type { PluginKind, Templar, UserPlugin } from '../template/api.ts';
import { type Data, toPlain, toValue } from '../values/data.ts';
import type { Keywords, Value } from '../values/value.ts';
import { Ledger } from './awaiting.ts';
import type { LookupContext } from './define.ts';
import type { Script } from './script.ts';

/** Where an author's code came from. */
export type Author = Pick<Script, 'file' | 'locate'>;

/** Checks that an export is a module, and has its errors point into the author's file. */
export function adaptModule(exported: unknown, author: Author): Module {
  const module = exported as Partial<Module> | undefined;
  if (typeof module?.run !== 'function' || typeof module.name !== 'string' || !module.parameters?.properties) {
    throw new UnderstudyError('bad-plugin', `${author.file} does not export a module`, {
      hint: 'Write: export default defineModule({ name, summary, parameters: { properties }, run })',
    });
  }
  const checked = module as Module;
  return {
    ...(checked.reach && { kind: checked.reach }),
    ...checked,
    async run(context) {
      const ledger = new Ledger(context.host);
      try {
        const result = await checked.run({ ...context, host: ledger.host });
        await ledger.settle(author, (text) => context.controller.warn(text));
        return result ?? {};
      } catch (error) {
        author.locate(error);
        throw error;
      }
    },
  };
}

/** An author's function, which works on plain values, as templates call it. */
export function adaptPlugin(
  kind: PluginKind,
  name: string,
  body: unknown,
  author: Author,
  templar: Templar,
): UserPlugin {
  if (typeof body !== 'function')
    throw new UnderstudyError('template', `The ${kind} '${name}' in ${author.file} is not a function`);
  const fail = (error: unknown): never => {
    if (error instanceof UnderstudyError) throw error;
    const place = author.locate(error) ?? author.file;
    throw new UnderstudyError('template', `The ${kind} '${name}' threw at ${place}: ${messageOf(error)}`);
  };
  return (args, keywords, scope) => {
    const variable: LookupContext['variable'] = async (wanted) => {
      const rendered = await templar.variable(wanted, scope);
      return rendered && toPlain(rendered.value);
    };
    try {
      const result: Data | Promise<Data> = body(...plainArguments(kind, args, keywords, variable));
      return result instanceof Promise ? result.then(toValue).catch(fail) : toValue(result);
    } catch (error) {
      return fail(error);
    }
  };
}

function plainArguments(
  kind: PluginKind,
  args: readonly Value[],
  keywords: Keywords,
  variable: LookupContext['variable'],
): unknown[] {
  const [terms, options] = [args.map(toPlain), toPlain(new Map(keywords))];
  if (kind === 'lookup') return [{ terms, options, variable }];
  return keywords.size > 0 ? [...terms, options] : terms;
}
