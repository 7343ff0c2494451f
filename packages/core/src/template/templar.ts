import type { Origin } from '../errors/origin.ts';
import { fault } from '../values/fault.ts';
import { toStr } from '../values/repr.ts';
import type { Value } from '../values/value.ts';
import type { Eventually, Rendered, Scope, Templar, TemplateEnvironment } from './api.ts';
import { loopItems } from './lookups/invoke.ts';
import { OMITTED } from './omit.ts';
import { checkCondition } from './runtime/conditions.ts';
import { Evaluation } from './runtime/evaluation.ts';
import { type RegexTimeout, Searches } from './runtime/searches.ts';
import { Session } from './runtime/session.ts';
import { Shared } from './runtime/shared.ts';
import { settle, withoutOmitted, withoutTuples } from './runtime/values.ts';
import { isTemplate } from './syntax/parse.ts';

/** A templar keeps compiled templates and rendered variables, so make one for a whole run. */
export function createTemplar(environment: TemplateEnvironment): Templar {
  return templarOf(new Shared(environment));
}

interface RenderOptions {
  readonly regexTimeout?: RegexTimeout;
  readonly noLog?: boolean;
  readonly isSealed?: boolean;
}

function templarOf(shared: Shared, options: RenderOptions = {}): Templar {
  const { environment } = shared;

  function run<T>(scope: Scope, origin: Origin | undefined, work: (evaluation: Evaluation) => T): Eventually<T> {
    const session = new Session(
      origin,
      new Searches(environment.signal, options.regexTimeout),
      options.noLog,
      options.isSealed,
    );
    return session.complete(scope, (seen) => work(new Evaluation(shared, session, seen)));
  }

  function render(value: Value, scope: Scope, origin?: Origin): Eventually<Rendered> {
    const isPlain = typeof value === 'string' ? !isTemplate(value) : typeof value !== 'object';
    return isPlain
      ? { value, trusted: true }
      : run(scope, origin, (evaluation) => evaluation.finish(evaluation.render(value)));
  }

  return {
    render,
    variable: (name, scope) =>
      run(scope, undefined, (evaluation) => {
        const value = evaluation.variable(name);
        return value === undefined ? undefined : evaluation.finish(settle(value));
      }),
    evaluate: (expression, scope, origin) =>
      environment.dialect.strictConditions
        ? run(scope, origin, (evaluation) => evaluation.finish(evaluation.expression(expression)))
        : render(`{{ ${expression} }}`, scope, origin),
    condition: (condition, scope, origin) =>
      typeof condition === 'boolean'
        ? condition
        : run(scope, origin, (evaluation) => checkCondition(evaluation, condition)),
    loop: (lookup, terms, scope, origin, action) =>
      run(scope, origin, (evaluation) => ({
        ...evaluation.finish(loopItems(evaluation, lookup, terms, action)),
        trusted: false,
      })),
    renderFile: (path, scope, request = {}) =>
      run(scope, { file: path }, (evaluation) => fileContent(evaluation.renderFile(path, request))),
    renderText: (source, scope, options) =>
      run(scope, undefined, (evaluation) => evaluation.finish(evaluation.renderText(source, options))),
    applyPlugin: ({ kind, name, args, keywords }, scope) =>
      run(scope, undefined, (evaluation) =>
        evaluation.finish(evaluation.plugin(kind, name)(evaluation, args, keywords)),
      ),
    hasPlugin: (kind, name) =>
      run({ lookup: () => undefined, names: () => [] }, undefined, (evaluation) => evaluation.hasPlugin(kind, name)),
    withRegexTimeout: (seconds, makeError) => templarOf(shared, { ...options, regexTimeout: { seconds, makeError } }),
    withNoLog: () => templarOf(shared, { ...options, noLog: true }),
    withoutLookups: () => templarOf(shared, { ...options, isSealed: true }),
  };
}

/** From 2.19 a template file may give a value of any type. */
function fileContent(result: Value): string {
  if (result === OMITTED) throw fault('A template was resolved to an Omit scalar.');
  return toStr(withoutOmitted(withoutTuples(settle(result))) ?? '');
}
