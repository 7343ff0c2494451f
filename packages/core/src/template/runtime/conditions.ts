import { UnderstudyError } from '../../errors/error.ts';
import { fault } from '../../values/fault.ts';
import { UnsafeText } from '../../values/marked.ts';
import { toStr, typeName } from '../../values/repr.ts';
import { truthy } from '../../values/truth.ts';
import { unmarked, type Value } from '../../values/value.ts';
import { isTemplate } from '../syntax/parse.ts';
import type { Evaluation } from './evaluation.ts';

const UNSAFE = 'Conditional is marked as unsafe, and cannot be evaluated.';

/** Judges one condition. A failure's message names it, as Ansible's does. */
export function checkCondition(evaluation: Evaluation, condition: Value): boolean {
  const isStrict = evaluation.environment.dialect.strictConditions;
  try {
    if (condition instanceof UnsafeText) throw fault(UNSAFE);
    return isStrict ? strictCondition(evaluation, condition) : looseCondition(evaluation, condition);
  } catch (error) {
    if (!(error instanceof UnderstudyError)) throw error;
    const source = toStr(condition);
    const cause =
      error.code === 'undefined' ? `error while evaluating conditional (${source}): ${error.message}` : error.message;
    throw error.withMessage(
      isStrict
        ? `Error while evaluating conditional: ${error.message}`
        : `The conditional check '${source}' failed. The error was: ${cause}`,
    );
  }
}

/** Braces are rendered first, and the text that results is the expression. Any value counts by its truth. */
function looseCondition(evaluation: Evaluation, condition: Value): boolean {
  if (condition === null || condition === '') return true;
  let source = condition;
  if (typeof source !== 'string' || hasTags(source)) {
    if (typeof source === 'string') {
      evaluation.environment.warn(
        `conditional statements should not include jinja2 templating delimiters such as {{ }} or {% %}. Found: ${source}`,
      );
    }
    const rendered = unmarked(evaluation.render(source));
    if (typeof rendered !== 'string' || rendered === '') return truthy(rendered);
    if (!evaluation.trusted) throw fault(UNSAFE);
    source = rendered;
  }
  return truthy(evaluation.expression(source));
}

function hasTags(source: string): boolean {
  return isTemplate(source) && /\{\{.*\}\}|\{%.*%\}|\{#.*#\}/s.test(source);
}

/** Only a condition that is wholly a template is rendered first, and the result must be a boolean. */
function strictCondition(evaluation: Evaluation, condition: Value): boolean {
  const { environment } = evaluation;
  let result = typeof condition === 'string' ? condition.trim() : condition;
  if (result === null || result === '')
    return tolerate(evaluation, 'Empty conditional expressions are not allowed.', true);
  if (typeof result === 'string' && /^\{[{%#].*[}%#]\}$/s.test(result)) {
    const isBuilt = !result.startsWith('{{');
    result = unmarked(evaluation.render(result));
    if (typeof result !== 'string')
      environment.deprecate('Conditionals should not be surrounded by templating delimiters such as {{ }} or {% %}.');
    else if (isBuilt || !evaluation.trusted) throw fault('Encountered untrusted template or expression.');
  }
  if (typeof result === 'string') result = evaluation.expression(result);
  if (typeof result === 'boolean') return result;
  const truth = truthy(result);
  const problem = `Conditional result (${toStr(truth)}) was derived from value of type '${typeName(result)}'. Conditionals must have a boolean result.`;
  return tolerate(evaluation, problem, truth);
}

function tolerate({ environment }: Evaluation, problem: string, truth: boolean): boolean {
  const hint = 'Set ALLOW_BROKEN_CONDITIONALS to accept it.';
  if (!truthy(environment.setting('ALLOW_BROKEN_CONDITIONALS')))
    throw new UnderstudyError('template', problem, { hint });
  environment.deprecate(problem);
  return truth;
}
