import { UnderstudyError } from '../errors/error.ts';
import { type Bindings, bindingsOf } from '../template/bindings.ts';
import { repr, typeName } from '../values/repr.ts';
import { isDict, type Value } from '../values/value.ts';
import type { VarsOwner, VarsPlugin } from '../variables/vars-plugins.ts';
import { dictOf } from './answers/arguments.ts';
import { projectAnswers } from './answers/project.ts';
import { NO_SCOPE, templateAnswers } from './answers/templates.ts';
import { BlockingChild } from './blocking-child.ts';
import type { BridgeServices } from './services.ts';

export interface PythonVarsPlugin extends VarsPlugin {
  /** It runs only if `vars_plugins_enabled` names it. */
  readonly needsEnabling: boolean;
}

/** Users' Python vars plugins, in a child of their own. */
export class PythonVarsPlugins {
  private readonly child: BlockingChild;
  private readonly lastAnswers = new Map<string, { readonly text: string; readonly bindings: Bindings }>();

  constructor(private readonly services: BridgeServices) {
    this.child = new BlockingChild('vars_plugins', services);
  }

  load(name: string, file: string): PythonVarsPlugin {
    const traits = dictOf(this.request('load', file, [name]));
    return {
      needsEnabling: traits.get('needs_enabling') === true,
      stage: (['all', 'inventory', 'task'] as const).find((stage) => stage === traits.get('stage')),
      layersOf: (folder, kind, owners) => [this.variables(file, folder, kind, owners)],
    };
  }

  close(): void {
    this.child.close();
  }

  /** The same answer gives the same bindings, so that what was rendered from them can be reused. */
  private variables(file: string, folder: string, kind: string, owners: readonly VarsOwner[]): Bindings {
    const args = [folder, kind, owners.map(({ name }) => name)];
    const variables = this.request('get_vars', file, args, owners);
    if (!isDict(variables))
      throw new UnderstudyError('bad-plugin', `The vars plugin ${file} gave ${typeName(variables)}, not a dictionary`);
    const [key, text] = [repr([file, ...args]), repr(variables)];
    const last = this.lastAnswers.get(key);
    if (last?.text === text) return last.bindings;
    const bindings = bindingsOf(variables, { file });
    this.lastAnswers.set(key, { text, bindings });
    return bindings;
  }

  private request(action: string, file: string, args: readonly Value[], owners: readonly VarsOwner[] = []): Value {
    const { services } = this;
    const subject = `The vars plugin ${file}`;
    return this.child.request(action, [file, ...args], {
      subject,
      answers: {
        ...projectAnswers(services, owners),
        ...templateAnswers(services.templar, NO_SCOPE, services.era.dialect),
      },
      // Never `undefined`, which `default()` would take for a variable that is merely missing.
      errorFor: ({ error }) => new UnderstudyError('bad-plugin', `${subject} failed: ${error}`),
    });
  }
}
