import type { PluginKind } from './api.ts';
import type { Plugin } from './context.ts';

// Forms that Ansible or Jinja have removed. Each still works here, with one deprecation warning.

/** Tests that could be written as filters until Ansible 2.9. */
const TESTS_AS_FILTERS = new Set(
  `failed failure succeeded success successful changed change skipped skip match search regex version version_compare
   issubset issuperset subset superset isnan is_dir is_file is_link exists link_exists is_abs is_same_file is_mount`.split(
    /\s+/,
  ),
);

/** The address filters left ansible-core for ansible.netcommon, and then that for ansible.utils. */
const ADDRESS_HOMES = /^(?:ansible\.netcommon\.)?(\w+)$/;

type Resolve = (kind: PluginKind, name: string) => Plugin | undefined;

/** The plugin for a name, given the `current` one if there is any. Names of ansible.builtin come in short. */
export function withRemovedForms(
  kind: PluginKind,
  name: string,
  current: Plugin | undefined,
  resolve: Resolve,
): Plugin | undefined {
  if (kind === 'filter' && name === 'indent' && current) return withIndentFirst(current);
  const short = ADDRESS_HOMES.exec(name)?.[1];
  if (current || short === undefined) return current;
  if (kind === 'filter' && TESTS_AS_FILTERS.has(name)) {
    return deprecated(
      resolve('test', name),
      `Ansible removed tests used as filters. Write 'x is ${name}' for 'x | ${name}'.`,
    );
  }
  return deprecated(
    resolve(kind, `ansible.utils.${short}`),
    `The ${kind} '${name}' is now called 'ansible.utils.${short}'.`,
  );
}

function deprecated(plugin: Plugin | undefined, message: string): Plugin | undefined {
  if (!plugin) return undefined;
  const warning: Plugin = (context, args, keywords) => {
    context.environment.deprecate(message);
    return plugin(context, args, keywords);
  };
  return Object.assign(warning, { deprecation: message });
}

/** What a run would say of a plugin that was found by a name that Ansible has removed. */
export function deprecationOf(plugin: Plugin | undefined): string | undefined {
  return plugin && 'deprecation' in plugin ? String(plugin.deprecation) : undefined;
}

function withIndentFirst(indent: Plugin): Plugin {
  return (context, args, keywords) => {
    if (!keywords.has('indentfirst')) return indent(context, args, keywords);
    context.environment.deprecate("Jinja removed the 'indentfirst' argument of indent. Write 'first'.");
    return indent(
      context,
      args,
      new Map(Array.from(keywords, ([name, value]) => [name === 'indentfirst' ? 'first' : name, value])),
    );
  };
}
