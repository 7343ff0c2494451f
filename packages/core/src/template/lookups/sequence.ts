import { fault } from '../../values/fault.ts';
import { checkLimit } from '../../values/limits.ts';
import { percentFormat } from '../../values/percent-format.ts';
import { expectText } from '../../values/signature.ts';
import type { Plugin } from '../context.ts';
import { Options, splitTerm } from './options.ts';

const NUMBER = '(0?x?[\\da-f]+)';
/** `[start-]end[/stride][:format]` */
const SHORTHAND = new RegExp(`^(?:${NUMBER}-)?${NUMBER}(?:/${NUMBER})?(?::(.+))?$`, 'i');

export const sequence: Plugin = ({ environment }, terms, keywords) =>
  (terms.length === 0 && environment.dialect.revisedPlugins ? [''] : terms).flatMap((term) =>
    generate(new Options(keywords).with(optionsIn(expectText(term)))),
  );

function optionsIn(term: string): [string, string][] {
  const short = SHORTHAND.exec(term);
  if (short)
    return ['start', 'end', 'stride', 'format'].flatMap((name, index) =>
      short[index + 1] ? [[name, short[index + 1] ?? '']] : [],
    );
  const refusal = (name: string): string => `unrecognized arguments to with_sequence: ['${name}']`;
  const { rest, options } = splitTerm(term, ['start', 'end', 'count', 'stride', 'format'], refusal);
  if (rest !== '') throw fault(refusal(rest));
  return options;
}

function generate(options: Options): string[] {
  const [start = 1, end, count, stride = 1] = ['start', 'end', 'count', 'stride'].map((name) => options.integer(name));
  const format = options.text('format') ?? '%d';
  if (end === undefined && count === undefined) throw fault('must specify count or end in with_sequence');
  if (end !== undefined && count !== undefined) throw fault("can't specify both count and end in with_sequence");
  const span = end === undefined ? (count ?? 0) * stride - Math.sign(count ?? 0) : end - start;
  if (count !== 0 && span * stride < 0)
    throw fault(stride > 0 ? 'to count backwards make stride negative' : "to count forward don't make stride negative");
  if (format.split('%').length !== 2) throw fault(`bad formatting string: ${format}`);
  const length = count === 0 || stride === 0 ? 0 : Math.floor(span / stride) + 1;
  checkLimit('items', length, 'The length of a sequence');
  return Array.from({ length }, (_, index) => percentFormat(format, start + index * stride));
}
