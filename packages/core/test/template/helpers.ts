import type { Binding, Scope, Templar, TemplateEnvironment } from '../../src/template/api.ts';
import { createTemplar } from '../../src/template/templar.ts';
import { CLASSIC } from '../../src/values/dialect.ts';
import type { Dict } from '../../src/values/value.ts';
import { Vault } from '../../src/vault/vault.ts';
import { loadYaml } from '../../src/yaml/load.ts';

export function templarWith(overrides: Partial<TemplateEnvironment> = {}): Templar {
  return createTemplar({
    dialect: CLASSIC,
    vault: new Vault([]),
    environment: { PATH: process.env.PATH, TZ: 'UTC' },
    cwd: process.cwd(),
    setting: () => undefined,
    matchHosts: () => [],
    warn: () => {},
    deprecate: () => {},
    ...overrides,
  });
}

/** Trusted bindings for the variables in a YAML text. */
export function bindingsOf(yaml: string): Map<string, Binding> {
  const variables = (loadYaml(yaml, { file: 'vars.yml' }) ?? new Map()) as Dict;
  return new Map(Array.from(variables, ([name, value]) => [String(name), { value, trusted: true }]));
}

/** Earlier layers win. */
export function scopeOf(...layers: (Map<string, Binding> | string)[]): Scope {
  const maps = layers.map((layer) => (typeof layer === 'string' ? bindingsOf(layer) : layer));
  return {
    lookup: (name) => maps.find((map) => map.has(name))?.get(name),
    names: () => maps.flatMap((map) => [...map.keys()]),
  };
}
