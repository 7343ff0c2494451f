import { join, resolve } from 'node:path';
import { isExecutable } from '../config/paths.ts';
import type { PluginKind, Scope, UserPlugin } from '../template/api.ts';
import { mapMembers } from '../template/runtime/values.ts';
import { iterate } from '../values/collections.ts';
import { UnsafeText } from '../values/marked.ts';
import { toStr } from '../values/repr.ts';
import type { Value } from '../values/value.ts';
import { PythonChild } from './child.ts';
import { OWN_MODULE_UTILS } from './own-sources.ts';
import { answerers, sealed } from './questions.ts';
import errors from './runtime/ansible/errors.py';
import lookup from './runtime/ansible/plugins/lookup.py';
import display from './runtime/ansible/utils/display.py';
import importer from './runtime/importer.py';
import runPlugins from './runtime/run_plugins.py';
import channel from './runtime/understudy/channel.py';
import plugins from './runtime/understudy/plugins.py';
import wire from './runtime/understudy/wire.py';
import { type BridgeServices, collectionModuleName, findAnsibleCore } from './services.ts';
import { ownSource, packSources } from './sources.ts';

/** These know the run, so they are used even where ansible-core is installed. */
const ALWAYS = new Map([
  ['understudy.channel', channel],
  ['understudy.plugins', plugins],
  ['understudy.wire', wire],
  ['ansible.plugins.lookup', lookup],
]);
const WITHOUT_CORE = new Map([...OWN_MODULE_UTILS, ['ansible.errors', errors], ['ansible.utils.display', display]]);
const NO_SCOPE: Scope = { lookup: () => undefined, names: () => [] };

/** Users' Python filters, tests and lookups, in one child that starts when it is first needed. */
export class PythonPlugins {
  private child: PythonChild | undefined;

  constructor(private readonly services: BridgeServices) {}

  /** The filters or tests that a file defines. */
  async namesIn(kind: PluginKind, file: string): Promise<string[]> {
    const args = [...identify(file), kind, this.services.collections.roots()];
    return iterate(await this.request('list', args, `The ${kind} plugin ${file}`, NO_SCOPE)).map(toStr);
  }

  plugin(kind: PluginKind, name: string, file: string): UserPlugin {
    const subject = `The ${kind} '${name}' (${file})`;
    return (args, keywords, scope) => {
      const given = [[...args], new Map(keywords)];
      return kind === 'lookup'
        ? this.request(
            'lookup',
            [...identify(file), this.services.collections.roots(), ...given.map(sealed)],
            subject,
            scope,
          )
        : this.request('call', [...identify(file), kind, name, ...given], subject, scope);
    };
  }

  close(): void {
    this.child?.close();
  }

  private async request(action: string, args: readonly Value[], subject: string, scope: Scope): Promise<Value> {
    // A plugin that took Python down with it does not fail the others.
    if (!this.child || this.child.hasEnded) this.child = this.start();
    const result = await this.child.request(action, args, {
      subject,
      answer: async (question, given) => (await answerers(this.services, scope)[question]?.(...given)) ?? null,
      warn: this.services.warn,
    });
    return unsealed(result);
  }

  private start(): PythonChild {
    const { settings, signal } = this.services;
    const core = findAnsibleCore(this.services);
    const texts = [...ALWAYS, ...(core ? [] : WITHOUT_CORE)];
    const sources = new Map(texts.map(([name, text]) => [name, ownSource(name, text)]));
    sources.set('understudy', ownSource('understudy', '', true));
    const packed = packSources(sources, { withPackages: !core });
    const script = [importer, runPlugins, `install_sources('${packed}')`, `run_plugins(${JSON.stringify(core ?? '')})`];
    const program = settings.get('UNDERSTUDY_PYTHON') ?? (core && pythonBeside(core)) ?? 'python3';
    return new PythonChild(program, script.join('\n'), settings, signal);
  }
}

function identify(file: string): Value[] {
  return [file, collectionModuleName(file) ?? null];
}

/** The Python that a site-packages folder belongs to, which has the libraries that plugins need. */
function pythonBeside(sitePackages: string): string | undefined {
  return [join(resolve(sitePackages, '../../..'), 'bin', 'python3')].find(isExecutable);
}

function unsealed(value: Value): Value {
  return value instanceof UnsafeText ? value.text : mapMembers(value, unsealed);
}
