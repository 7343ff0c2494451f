import { sopsCommand, sopsFault, sopsSetting } from '../../config/sops.ts';
import { fault } from '../../values/fault.ts';
import { toStr } from '../../values/repr.ts';
import { rstrip } from '../../values/strings.ts';
import { decodeText, encodeText } from '../../values/text.ts';
import type { Value } from '../../values/value.ts';
import type { Context, Plugin } from '../context.ts';
import { findFile } from '../search-path.ts';
import { Options } from './options.ts';

const ONLY_KEYWORDS = ['extract', 'input_type', 'output_type'];

/** `community.sops.sops`: the plain content of files that sops has encrypted. */
export const sops: Plugin = (context, terms, keywords) => {
  const options = new Options(keywords);
  const option = (name: string): Value | undefined =>
    ONLY_KEYWORDS.includes(name)
      ? options.value(name)
      : (options.value(name === 'binary' ? 'sops_binary' : name) ??
        context.variable(`sops_${name}`) ??
        (name === 'aws_session_token' ? context.variable('sops_session_token') : undefined) ??
        context.environment.setting(sopsSetting(name)));

  return terms.map(toStr).map((term) => {
    const file = findFile(context, 'files', term);
    if (file === undefined && options.flag('empty_on_not_exist', false)) return '';
    if (file === undefined) throw fault(`could not locate file in lookup: ${term}`);
    context.environment.gate?.beforeEffect(`sops('${term}')`);
    const plain = decrypt(context, file, option);
    context.environment.gate?.noteSecret(plain);
    const text = options.flag('rstrip', true) ? rstrip(plain) : plain;
    return options.flag('base64', false) ? encodeText(text).toString('base64') : text;
  });
};

function decrypt({ outside }: Context, file: string, option: (name: string) => Value | undefined): string {
  // Options come from variables, whose rendering may itself suspend, so they are read before the door is opened.
  const { program, args, options } = sopsCommand(
    file,
    option,
    outside.once('environment', ({ environment, cwd }) => ({ environment: { ...environment }, cwd })),
  );
  return outside.once(`sops ${args.join(' ')}`, async ({ signal }) => {
    const { execFile } = await import('node:child_process');
    return new Promise<string>((resolve, reject) => {
      execFile(program, args, { ...options, signal, encoding: 'buffer' }, (error, stdout, stderr) =>
        error ? reject(sopsFault('template', file, error, stderr)) : resolve(decodeText(stdout)),
      );
    });
  });
}
