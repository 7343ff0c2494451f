import { UnderstudyError } from '../errors/error.ts';
import { withoutBuiltinPrefix } from '../values/builtin-prefix.ts';
import type { Settings } from './settings.ts';
import { isSecret, type SettingName, type SettingValue } from './table.ts';

/** For each setting that can change results, whether Understudy can honour a value. */
const SUPPORTED: { readonly [Name in SettingName]?: (value: SettingValue<Name>) => boolean } = {
  BECOME_METHOD_OPTIONS: () => false,
  CACHE_PLUGIN: (name) => ['memory', 'jsonfile'].includes(withoutBuiltinPrefix(name)),
  DEFAULT_ALLOW_UNSAFE_LOOKUPS: (allowed) => !allowed,
  DEFAULT_GATHERING: (policy) => ['implicit', 'explicit', 'smart'].includes(policy),
  DEFAULT_HASH_BEHAVIOUR: (behaviour) => ['replace', 'merge'].includes(behaviour),
  DEFAULT_JINJA2_EXTENSIONS: (names) => names.every((name) => /^jinja2\.ext\.(do|loopcontrols)$/.test(name)),
  DEFAULT_NULL_REPRESENTATION: (text) => text === undefined,
  DEFAULT_UNDEFINED_VAR_BEHAVIOR: (fails) => fails,
  ENABLE_TASK_DEBUGGER: (enabled) => !enabled,
  FACTS_MODULES: (names) => names.every((name) => ['smart', 'setup'].includes(withoutBuiltinPrefix(name))),
  PLAYBOOK_VARS_ROOT: (root) => root === 'top',
  PLUGIN_FILTERS_CFG: (file) => file === undefined,
  RUN_VARS_PLUGINS: (when) => ['demand', 'start'].includes(when),
  SOPS_UNENCRYPTED_FILES: (policy) => policy === 'error',
  SOPS_VARS_CACHE: (caches) => caches,
  SOPS_VARS_STAGE: (stage) => stage !== 'inventory',
  STRING_TYPE_FILTERS: () => false,
};

/** Stops a run before it connects if a setting would make Ansible do something that Understudy does not. */
export function refuseUnsupportedSettings(settings: Settings): void {
  for (const name of Object.keys(SUPPORTED) as SettingName[]) {
    if (!settings.isSet(name) || isSupported(settings, name)) continue;
    const message = `Understudy does not support ${name}${isSecret(name) ? '' : ` = ${settings.get(name)}`} (set by ${settings.source(name)})`;
    throw new UnderstudyError('unsupported', message, {
      hint: 'Going on without it could give other results than Ansible.',
    });
  }
}

function isSupported<Name extends SettingName>(settings: Settings, name: Name): boolean {
  return SUPPORTED[name]?.(settings.get(name)) ?? true;
}
