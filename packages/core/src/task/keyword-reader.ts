import { hasCode, UnderstudyError } from '../errors/error.ts';
import { ANSIBLE_TYPE_NAMES, coerce, type ParameterType, whyNot } from '../module/coerce.ts';
import type { KeywordName } from '../playbook/keywords.ts';
import type { Located } from '../playbook/located.ts';
import { asList } from '../playbook/located.ts';
import type { Keywords } from '../playbook/model.ts';
import type { Scope, Templar } from '../template/api.ts';
import { OMIT } from '../template/index.ts';
import { parseBoolean } from '../values/convert.ts';
import { repr, toStr } from '../values/repr.ts';
import type { Value } from '../values/value.ts';

/** Renders the keywords of a play or a task, and converts them to their types. */
export class KeywordReader {
  constructor(
    private readonly keywords: Keywords,
    private readonly scope: Scope,
    private readonly templar: Templar,
    private readonly remembered?: Map<KeywordName, Promise<Located | undefined>>,
  ) {}

  /** A reader that renders each keyword only once, however the variables change afterwards. */
  remembering(): KeywordReader {
    return new KeywordReader(this.keywords, this.scope, this.templar, new Map());
  }

  /** The innermost value that is not `omit`. */
  value(name: KeywordName): Promise<Located | undefined> {
    const value = this.remembered?.get(name) ?? this.renderInnermost(name);
    this.remembered?.set(name, value);
    return value;
  }

  private async renderInnermost(name: KeywordName): Promise<Located | undefined> {
    const written = this.keywords.get(name) ?? [];
    for (let index = written.length - 1; index >= 0; index--) {
      const rendered = await this.render(name, written[index]);
      if (rendered?.value !== OMIT) return rendered?.value === null ? undefined : rendered;
    }
    return undefined;
  }

  async render(name: string, written: Located | undefined): Promise<Located | undefined> {
    if (!written) return undefined;
    try {
      return {
        value: (await this.templar.render(written.value, this.scope, written.origin)).value,
        origin: written.origin,
      };
    } catch (error) {
      if (hasCode(error, 'undefined')) {
        throw error.withMessage(
          `The field '${name}' has an invalid value, which includes an undefined variable. The error was: ${error.message}`,
        );
      }
      throw error;
    }
  }

  boolean(name: KeywordName): Promise<boolean | undefined> | undefined {
    return this.typed(name, 'boolean', parseBoolean);
  }

  number(name: KeywordName): Promise<number | undefined> | undefined {
    return this.typed(name, 'integer', toNumber);
  }

  string(name: KeywordName): Promise<string | undefined> | undefined {
    return this.typed(name, 'string', toStr);
  }

  list(name: KeywordName): Promise<string[] | undefined> | undefined {
    return this.typed(name, 'array', (value) => asList(value).flatMap(asList).map(toStr));
  }

  /** Most keywords are unset for most tasks, and then cost no promise. */
  private typed<T>(
    name: KeywordName,
    type: ParameterType,
    convert: (value: Value) => T | undefined,
  ): Promise<T | undefined> | undefined {
    if (!this.keywords.has(name)) return undefined;
    return this.value(name).then((written) => {
      const converted = written && convert(written.value);
      if (!written || converted !== undefined) return converted;
      const subject = `the field '${name}' has an invalid value (${repr(written.value)})`;
      const message = `${subject}, and could not be converted to ${ANSIBLE_TYPE_NAMES[type]}. ${whyNot(written.value, type)}`;
      throw new UnderstudyError('parse', message, { origin: written.origin });
    });
  }
}

export function toNumber(value: Value): number | undefined {
  const number = coerce(value, 'number');
  return typeof number === 'number' ? number : undefined;
}
