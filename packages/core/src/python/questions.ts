import { hasCode } from '../errors/error.ts';
import { type Scope, ScopeDirectory } from '../template/api.ts';
import { isTemplate } from '../template/index.ts';
import { mapMembers } from '../template/runtime/values.ts';
import { UnsafeText } from '../values/marked.ts';
import { toStr } from '../values/repr.ts';
import { isDict, type Value } from '../values/value.ts';
import { loadYaml } from '../yaml/load.ts';
import type { BridgeServices } from './services.ts';

type Answerer = (...args: Value[]) => Value | undefined | Promise<Value>;

/** Rendered text that looks like a template must stay text, even if a plugin asks for it to be rendered. */
export function sealed(value: Value): Value {
  return typeof value === 'string' && isTemplate(value) ? new UnsafeText(value) : mapMembers(value, sealed);
}

/** What a Python plugin can ask of the run. */
export function answerers(services: BridgeServices, scope: Scope): Readonly<Record<string, Answerer>> {
  const hostvars = scope.lookup('hostvars')?.value;
  const directory = hostvars instanceof ScopeDirectory ? hostvars : undefined;
  const scopeOf = (host: Value | undefined): Scope | undefined =>
    host === undefined ? scope : directory?.scopeOf(toStr(host));
  return {
    names: (...path) => [...((path.length === 1 ? directory?.names() : scopeOf(path[1])?.names()) ?? [])],
    variable: (name, ...[host]) => variable(services, toStr(name), scopeOf(host)),
    render: async (value, own, ...[host]) =>
      sealed((await services.templar.render(value, withOwn(scopeOf(host) ?? scope, own))).value),
    file: (path) => services.files.text(toStr(path)),
    yaml: (text) => loadYaml(toStr(text), { file: "a plugin's YAML" }),
    ini: (section, key) => services.settings.entry(toStr(section), toStr(key)) ?? null,
    say: (text, verbosity) => void services.say(toStr(text), Number(verbosity)),
    warn: (text) => void services.warn(toStr(text)),
    deprecate: (text) => void services.deprecate(toStr(text)),
  };
}

/** A list of the value, or an empty one. A variable that cannot be rendered yet is given as it is written. */
async function variable({ templar }: BridgeServices, name: string, scope: Scope | undefined): Promise<Value> {
  try {
    const rendered = scope && (await templar.variable(name, scope));
    return rendered ? [sealed(rendered.value)] : [];
  } catch (error) {
    if (!hasCode(error, 'undefined')) throw error;
    return [scope?.lookup(name)?.value ?? null];
  }
}

function withOwn(scope: Scope, own: Value): Scope {
  if (!isDict(own) || own.size === 0) return scope;
  return {
    lookup: (name) => (own.has(name) ? { value: own.get(name) ?? null, trusted: false } : scope.lookup(name)),
    names: () => new Set([...scope.names(), ...[...own.keys()].map(toStr)]),
  };
}
