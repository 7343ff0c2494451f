/** The TypeScript type of each kind of setting. A `pathspec` is separated by colons, a `pathlist` by commas. */
export interface SettingTypes {
  string: string;
  boolean: boolean;
  integer: number;
  list: string[];
  path: string;
  pathspec: string[];
  pathlist: string[];
}

export interface SettingSpec<Type extends keyof SettingTypes = keyof SettingTypes> {
  readonly type: Type;
  /** `section.key` in ansible.cfg; the last one that is set wins. */
  readonly ini: readonly string[];
  /** Likewise for environment variables, which beat the file. */
  readonly env: readonly string[];
  /** As it would be written in the file. `{home}` stands for ANSIBLE_HOME. */
  readonly fallback: string | undefined;
}

/** `ini` and `env` are lists separated by spaces. A bare key is in [defaults]; a bare name starts with ANSIBLE_. */
function setting<Type extends keyof SettingTypes, Fallback extends string | undefined = undefined>(
  type: Type,
  ini: string,
  env: string,
  fallback?: Fallback,
): SettingSpec<Type> & { readonly fallback: Fallback } {
  const words = (text: string): string[] => text.split(' ').filter(Boolean);
  return {
    type,
    ini: words(ini).map((key) => (key.includes('.') ? key : `defaults.${key}`)),
    env: words(env).map((name) => (name.startsWith('$') ? name.slice(1) : `ANSIBLE_${name}`)),
    fallback: fallback as Fallback,
  };
}

const plugins = (folder: string): string => `{home}/plugins/${folder}:/usr/share/ansible/plugins/${folder}`;
const IGNORED_ENDINGS = '.pyc,.pyo,.swp,.bak,~,.rpm,.md,.txt,.rst,.orig,.ini,.cfg,.retry';
const GROUP_PRECEDENCE =
  'all_inventory,groups_inventory,all_plugins_inventory,all_plugins_play,groups_plugins_inventory,groups_plugins_play';

/** Every setting that Understudy reads, by the name that `ansible-config` gives it. */
// biome-ignore format: one setting a line
export const SETTINGS = {
  ALLOW_BROKEN_CONDITIONALS: setting('boolean', 'allow_broken_conditionals', 'ALLOW_BROKEN_CONDITIONALS', 'no'),
  ANSIBLE_HOME: setting('path', 'home', 'HOME', '~/.ansible'),

  // Running
  ANY_ERRORS_FATAL: setting('boolean', 'any_errors_fatal', 'ANY_ERRORS_FATAL', 'no'),
  DEFAULT_FORCE_HANDLERS: setting('boolean', 'force_handlers', 'FORCE_HANDLERS', 'no'),
  DEFAULT_FORKS: setting('integer', 'forks', 'FORKS', '5'),
  DEFAULT_MODULE_ARGS: setting('string', 'module_args', 'MODULE_ARGS'),
  DEFAULT_MODULE_NAME: setting('string', 'module_name', '', 'command'),
  DEFAULT_NO_LOG: setting('boolean', 'no_log', 'NO_LOG', 'no'),
  DEFAULT_POLL_INTERVAL: setting('integer', 'poll_interval', 'POLL_INTERVAL', '15'),
  DEFAULT_STRATEGY: setting('string', 'strategy', 'STRATEGY', 'linear'),
  ENABLE_TASK_DEBUGGER: setting('boolean', 'enable_task_debugger', 'ENABLE_TASK_DEBUGGER', 'no'),
  ERROR_ON_MISSING_HANDLER: setting('boolean', 'error_on_missing_handler', 'ERROR_ON_MISSING_HANDLER', 'yes'),
  INVALID_TASK_ATTRIBUTE_FAILED: setting('boolean', 'invalid_task_attribute_failed', 'INVALID_TASK_ATTRIBUTE_FAILED', 'yes'),
  PLAYBOOK_DIR: setting('path', 'playbook_dir', 'PLAYBOOK_DIR'),
  RETRY_FILES_ENABLED: setting('boolean', 'retry_files_enabled', 'RETRY_FILES_ENABLED', 'no'),
  RETRY_FILES_SAVE_PATH: setting('path', 'retry_files_save_path', 'RETRY_FILES_SAVE_PATH'),
  TAGS_RUN: setting('list', 'tags.run', 'RUN_TAGS', ''),
  TAGS_SKIP: setting('list', 'tags.skip', 'SKIP_TAGS', ''),
  TASK_TIMEOUT: setting('integer', 'task_timeout', 'TASK_TIMEOUT', '0'),

  // Variables, templates and facts
  CACHE_PLUGIN: setting('string', 'fact_caching', 'CACHE_PLUGIN', 'memory'),
  CACHE_PLUGIN_CONNECTION: setting('path', 'fact_caching_connection', 'CACHE_PLUGIN_CONNECTION'),
  CACHE_PLUGIN_PREFIX: setting('string', 'fact_caching_prefix', 'CACHE_PLUGIN_PREFIX', 'ansible_facts'),
  CACHE_PLUGIN_TIMEOUT: setting('integer', 'fact_caching_timeout', 'CACHE_PLUGIN_TIMEOUT', '86400'),
  DEFAULT_ALLOW_UNSAFE_LOOKUPS: setting('boolean', 'allow_unsafe_lookups', '', 'no'),
  DEFAULT_FACT_PATH: setting('string', 'fact_path', 'FACT_PATH'),
  DEFAULT_GATHERING: setting('string', 'gathering', 'GATHERING', 'implicit'),
  DEFAULT_GATHER_SUBSET: setting('list', 'gather_subset', 'GATHER_SUBSET'),
  DEFAULT_GATHER_TIMEOUT: setting('integer', 'gather_timeout', 'GATHER_TIMEOUT'),
  DEFAULT_HASH_BEHAVIOUR: setting('string', 'hash_behaviour', 'HASH_BEHAVIOUR', 'replace'),
  DEFAULT_JINJA2_EXTENSIONS: setting('list', 'jinja2_extensions', 'JINJA2_EXTENSIONS', ''),
  DEFAULT_JINJA2_NATIVE: setting('boolean', 'jinja2_native', 'JINJA2_NATIVE', 'no'),
  DEFAULT_MANAGED_STR: setting('string', 'ansible_managed', '', 'Ansible managed'),
  DEFAULT_NULL_REPRESENTATION: setting('string', 'null_representation', 'NULL_REPRESENTATION'),
  DEFAULT_PRIVATE_ROLE_VARS: setting('boolean', 'private_role_vars', 'PRIVATE_ROLE_VARS', 'no'),
  DEFAULT_UNDEFINED_VAR_BEHAVIOR: setting('boolean', 'error_on_undefined_vars', 'ERROR_ON_UNDEFINED_VARS', 'yes'),
  DUPLICATE_YAML_DICT_KEY: setting('string', 'duplicate_dict_key', 'DUPLICATE_YAML_DICT_KEY', 'warn'),
  FACTS_MODULES: setting('list', 'facts_modules', 'FACTS_MODULES', 'smart'),
  INJECT_FACTS_AS_VARS: setting('boolean', 'inject_facts_as_vars', 'INJECT_FACT_VARS', 'yes'),
  PLAYBOOK_VARS_ROOT: setting('string', 'playbook_vars_root', 'PLAYBOOK_VARS_ROOT', 'top'),
  RUN_VARS_PLUGINS: setting('string', 'run_vars_plugins', 'RUN_VARS_PLUGINS', 'demand'),
  STRING_TYPE_FILTERS: setting('list', 'jinja2.dont_type_filters', 'STRING_TYPE_FILTERS', 'string,to_json,to_nice_json,to_yaml,to_nice_yaml,ppretty,json'),
  VARIABLE_PLUGINS_ENABLED: setting('list', 'vars_plugins_enabled', 'VARS_ENABLED', 'host_group_vars'),
  VARIABLE_PRECEDENCE: setting('list', 'precedence', 'PRECEDENCE', GROUP_PRECEDENCE),
  YAML_FILENAME_EXTENSIONS: setting('list', 'yaml_valid_extensions', 'YAML_FILENAME_EXT', '.yml,.yaml,.json'),

  // Inventory
  DEFAULT_HOST_LIST: setting('pathlist', 'inventory', 'INVENTORY', '/etc/ansible/hosts'),
  HOST_PATTERN_MISMATCH: setting('string', 'inventory.host_pattern_mismatch', 'HOST_PATTERN_MISMATCH', 'warning'),
  INVENTORY_ANY_UNPARSED_IS_FAILED: setting('boolean', 'inventory.any_unparsed_is_failed', 'INVENTORY_ANY_UNPARSED_IS_FAILED', 'no'),
  INVENTORY_ENABLED: setting('list', 'inventory.enable_plugins', 'INVENTORY_ENABLED', 'host_list,script,auto,yaml,ini,toml'),
  INVENTORY_EXPORT: setting('boolean', 'inventory.export', 'INVENTORY_EXPORT', 'no'),
  INVENTORY_IGNORE_EXTS: setting('list', 'inventory_ignore_extensions inventory.ignore_extensions', 'INVENTORY_IGNORE', IGNORED_ENDINGS),
  INVENTORY_IGNORE_PATTERNS: setting('list', 'inventory_ignore_patterns inventory.ignore_patterns', 'INVENTORY_IGNORE_REGEX', ''),
  INVENTORY_UNPARSED_IS_FAILED: setting('boolean', 'inventory.unparsed_is_failed', 'INVENTORY_UNPARSED_FAILED', 'no'),
  INVENTORY_UNPARSED_WARNING: setting('boolean', 'inventory.inventory_unparsed_warning', 'INVENTORY_UNPARSED_WARNING', 'yes'),
  LOCALHOST_WARNING: setting('boolean', 'localhost_warning', 'LOCALHOST_WARNING', 'yes'),
  TRANSFORM_INVALID_GROUP_CHARS: setting('string', 'force_valid_group_names', 'TRANSFORM_INVALID_GROUP_CHARS', 'never'),

  // Where content is found
  COLLECTIONS_PATHS: setting('pathspec', 'collections_paths collections_path', 'COLLECTIONS_PATHS COLLECTIONS_PATH', '{home}/collections:/usr/share/ansible/collections'),
  COLLECTIONS_SCAN_SYS_PATH: setting('boolean', 'collections_scan_sys_path', 'COLLECTIONS_SCAN_SYS_PATH', 'yes'),
  DEFAULT_ACTION_PLUGIN_PATH: setting('pathspec', 'action_plugins', 'ACTION_PLUGINS', plugins('action')),
  DEFAULT_CALLBACK_PLUGIN_PATH: setting('pathspec', 'callback_plugins', 'CALLBACK_PLUGINS', plugins('callback')),
  DEFAULT_FILTER_PLUGIN_PATH: setting('pathspec', 'filter_plugins', 'FILTER_PLUGINS', plugins('filter')),
  DEFAULT_LOOKUP_PLUGIN_PATH: setting('pathspec', 'lookup_plugins', 'LOOKUP_PLUGINS', plugins('lookup')),
  DEFAULT_MODULE_PATH: setting('pathspec', 'library', 'LIBRARY', plugins('modules')),
  DEFAULT_MODULE_UTILS_PATH: setting('pathspec', 'module_utils', 'MODULE_UTILS', plugins('module_utils')),
  DEFAULT_ROLES_PATH: setting('pathspec', 'roles_path', 'ROLES_PATH', '{home}/roles:/usr/share/ansible/roles:/etc/ansible/roles'),
  DEFAULT_TEST_PLUGIN_PATH: setting('pathspec', 'test_plugins', 'TEST_PLUGINS', plugins('test')),
  DEFAULT_VARS_PLUGIN_PATH: setting('pathspec', 'vars_plugins', 'VARS_PLUGINS', plugins('vars')),
  INTERPRETER_PYTHON: setting('string', 'interpreter_python', 'PYTHON_INTERPRETER', 'auto'),
  PLUGIN_FILTERS_CFG: setting('path', 'plugin_filters_cfg', ''),

  // Connecting
  CONNECTION_PASSWORD_FILE: setting('path', 'connection_password_file', 'CONNECTION_PASSWORD_FILE'),
  DEFAULT_ASK_PASS: setting('boolean', 'ask_pass', 'ASK_PASS', 'no'),
  // These two change nothing here. Playbooks can read them as variables.
  ANSIBLE_PIPELINING: setting('boolean', 'pipelining connection.pipelining ssh_connection.pipelining', 'PIPELINING SSH_PIPELINING', 'no'),
  DEFAULT_MODULE_COMPRESSION: setting('string', 'module_compression', 'MODULE_COMPRESSION', 'ZIP_DEFLATED'),
  DEFAULT_EXECUTABLE: setting('string', 'executable', 'EXECUTABLE', '/bin/sh'),
  DEFAULT_PRIVATE_KEY_FILE: setting('path', 'private_key_file', 'PRIVATE_KEY_FILE'),
  DEFAULT_REMOTE_PORT: setting('integer', 'remote_port', 'REMOTE_PORT'),
  DEFAULT_REMOTE_USER: setting('string', 'remote_user', 'REMOTE_USER'),
  DEFAULT_TIMEOUT: setting('integer', 'timeout ssh_connection.timeout', 'TIMEOUT SSH_TIMEOUT', '10'),
  DEFAULT_TRANSPORT: setting('string', 'transport', 'TRANSPORT', 'ssh'),
  HOST_KEY_CHECKING: setting('boolean', 'host_key_checking ssh_connection.host_key_checking', 'HOST_KEY_CHECKING SSH_HOST_KEY_CHECKING', 'yes'),
  PYTHON_MODULE_RLIMIT_NOFILE: setting('integer', 'python_module_rlimit_nofile', 'PYTHON_MODULE_RLIMIT_NOFILE', '0'),
  REMOTE_TMP: setting('string', 'remote_tmp', 'REMOTE_TEMP REMOTE_TMP', '~/.ansible/tmp'),
  SYSTEM_TMPDIRS: setting('list', 'system_tmpdirs', 'SYSTEM_TMPDIRS', '/var/tmp,/tmp'),
  ASYNC_DIR: setting('string', 'async_dir', 'ASYNC_DIR', '~/.ansible_async'),
  SSH_ARGS: setting('string', 'ssh_connection.ssh_args', 'SSH_ARGS', ''),
  SSH_COMMON_ARGS: setting('string', 'ssh_connection.ssh_common_args', 'SSH_COMMON_ARGS', ''),
  SSH_EXECUTABLE: setting('string', 'ssh_connection.ssh_executable', 'SSH_EXECUTABLE', 'ssh'),
  SSH_EXTRA_ARGS: setting('string', 'ssh_connection.ssh_extra_args', 'SSH_EXTRA_ARGS', ''),
  SSH_RETRIES: setting('integer', 'connection.retries ssh_connection.retries', 'SSH_RETRIES', '0'),

  // Becoming another user
  BECOME_ALLOW_SAME_USER: setting('boolean', 'privilege_escalation.become_allow_same_user', 'BECOME_ALLOW_SAME_USER', 'no'),
  BECOME_PASSWORD: setting('string', 'sudo_become_plugin.password', 'BECOME_PASS SUDO_PASS'),
  BECOME_PASSWORD_FILE: setting('path', 'become_password_file', 'BECOME_PASSWORD_FILE'),
  BECOME_METHOD_OPTIONS: setting('string', 'sudo_become_plugin.user sudo_become_plugin.executable sudo_become_plugin.flags su_become_plugin.user su_become_plugin.executable su_become_plugin.flags su_become_plugin.password', 'SUDO_USER SUDO_EXE SUDO_FLAGS SU_USER SU_EXE SU_FLAGS SU_PASS'),
  DEFAULT_BECOME: setting('boolean', 'privilege_escalation.become', 'BECOME', 'no'),
  DEFAULT_BECOME_ASK_PASS: setting('boolean', 'privilege_escalation.become_ask_pass', 'BECOME_ASK_PASS', 'no'),
  DEFAULT_BECOME_EXE: setting('string', 'privilege_escalation.become_exe', 'BECOME_EXE'),
  DEFAULT_BECOME_FLAGS: setting('string', 'privilege_escalation.become_flags', 'BECOME_FLAGS'),
  DEFAULT_BECOME_METHOD: setting('string', 'privilege_escalation.become_method', 'BECOME_METHOD', 'sudo'),
  DEFAULT_BECOME_USER: setting('string', 'privilege_escalation.become_user', 'BECOME_USER', 'root'),

  // Vault
  DEFAULT_ASK_VAULT_PASS: setting('boolean', 'ask_vault_pass', 'ASK_VAULT_PASS', 'no'),
  DEFAULT_VAULT_ENCRYPT_IDENTITY: setting('string', 'vault_encrypt_identity', 'VAULT_ENCRYPT_IDENTITY'),
  DEFAULT_VAULT_IDENTITY: setting('string', 'vault_identity', 'VAULT_IDENTITY', 'default'),
  DEFAULT_VAULT_IDENTITY_LIST: setting('list', 'vault_identity_list', 'VAULT_IDENTITY_LIST', ''),
  DEFAULT_VAULT_ID_MATCH: setting('boolean', 'vault_id_match', 'VAULT_ID_MATCH', 'no'),
  DEFAULT_VAULT_PASSWORD_FILE: setting('path', 'vault_password_file', 'VAULT_PASSWORD_FILE'),
  EDITOR: setting('string', 'editor', '$EDITOR EDITOR', 'vi'),

  // Output
  ANSIBLE_FORCE_COLOR: setting('boolean', 'force_color', 'FORCE_COLOR', 'no'),
  ANSIBLE_NOCOLOR: setting('boolean', 'nocolor', 'NOCOLOR', 'no'),
  CALLBACKS_ENABLED: setting('list', 'callbacks_enabled', 'CALLBACKS_ENABLED', ''),
  CALLBACK_RESULT_FORMAT: setting('string', 'callback_result_format', 'CALLBACK_RESULT_FORMAT', 'json'),
  CHECK_MODE_MARKERS: setting('boolean', 'check_mode_markers', 'CHECK_MODE_MARKERS', 'no'),
  DEFAULT_LOAD_CALLBACK_PLUGINS: setting('boolean', 'bin_ansible_callbacks', 'LOAD_CALLBACK_PLUGINS', 'no'),
  DEFAULT_LOG_PATH: setting('path', 'log_path', 'LOG_PATH'),
  DEFAULT_STDOUT_CALLBACK: setting('string', 'stdout_callback', 'STDOUT_CALLBACK', 'default'),
  DEFAULT_VERBOSITY: setting('integer', 'verbosity', 'VERBOSITY', '0'),
  DEPRECATION_WARNINGS: setting('boolean', 'deprecation_warnings', 'DEPRECATION_WARNINGS', 'yes'),
  DIFF_ALWAYS: setting('boolean', 'diff.always', 'DIFF_ALWAYS', 'no'),
  DIFF_CONTEXT: setting('integer', 'diff.context', 'DIFF_CONTEXT', '3'),
  DISPLAY_FAILED_STDERR: setting('boolean', 'display_failed_stderr', 'DISPLAY_FAILED_STDERR', 'no'),
  DISPLAY_OK_HOSTS: setting('boolean', 'display_ok_hosts', 'DISPLAY_OK_HOSTS', 'yes'),
  DISPLAY_SKIPPED_HOSTS: setting('boolean', 'display_skipped_hosts', 'DISPLAY_SKIPPED_HOSTS', 'yes'),
  MAX_FILE_SIZE_FOR_DIFF: setting('integer', 'max_diff_size', 'MAX_DIFF_SIZE', '104448'),
  SHOW_CUSTOM_STATS: setting('boolean', 'show_custom_stats', 'SHOW_CUSTOM_STATS', 'no'),

  // Built-in callbacks
  JSON_INDENT: setting('integer', 'json_indent', 'JSON_INDENT'),
  JUNIT_FAIL_ON_CHANGE: setting('boolean', '', '$JUNIT_FAIL_ON_CHANGE', 'no'),
  JUNIT_FAIL_ON_IGNORE: setting('boolean', '', '$JUNIT_FAIL_ON_IGNORE', 'no'),
  JUNIT_HIDE_TASK_ARGUMENTS: setting('boolean', '', '$JUNIT_HIDE_TASK_ARGUMENTS', 'no'),
  JUNIT_INCLUDE_SETUP_TASKS_IN_REPORT: setting('boolean', '', '$JUNIT_INCLUDE_SETUP_TASKS_IN_REPORT', 'yes'),
  JUNIT_OUTPUT_DIR: setting('path', '', '$JUNIT_OUTPUT_DIR', '~/.ansible.log'),
  JUNIT_REPLACE_OUT_OF_TREE_PATH: setting('string', '', '$JUNIT_REPLACE_OUT_OF_TREE_PATH'),
  JUNIT_TASK_CLASS: setting('boolean', '', '$JUNIT_TASK_CLASS', 'no'),
  JUNIT_TASK_RELATIVE_PATH: setting('path', '', '$JUNIT_TASK_RELATIVE_PATH'),
  JUNIT_TEST_CASE_PREFIX: setting('string', '', '$JUNIT_TEST_CASE_PREFIX', ''),
  PROFILE_ROLES_SUMMARY_ONLY: setting('boolean', 'callback_profile_roles.summary_only', '$PROFILE_ROLES_SUMMARY_ONLY', 'no'),
  PROFILE_TASKS_OUTPUT_LIMIT: setting('string', 'callback_profile_tasks.task_output_limit', '$PROFILE_TASKS_TASK_OUTPUT_LIMIT', '20'),
  PROFILE_TASKS_SORT_ORDER: setting('string', 'callback_profile_tasks.sort_order', '$PROFILE_TASKS_SORT_ORDER', 'descending'),
  PROFILE_TASKS_SUMMARY_ONLY: setting('boolean', 'callback_profile_tasks.summary_only', '$PROFILE_TASKS_SUMMARY_ONLY', 'no'),
  TREE_DIRECTORY: setting('path', 'callback_tree.directory', 'CALLBACK_TREE_DIR', '~/.ansible/tree'),

  // Galaxy
  GALAXY_IGNORE_CERTS: setting('boolean', 'galaxy.ignore_certs', 'GALAXY_IGNORE', 'no'),
  GALAXY_SERVER: setting('string', 'galaxy.server', 'GALAXY_SERVER', 'https://galaxy.ansible.com'),
  GALAXY_SERVER_LIST: setting('list', 'galaxy.server_list', 'GALAXY_SERVER_LIST', ''),
  GALAXY_SERVER_TIMEOUT: setting('integer', 'galaxy.server_timeout', 'GALAXY_SERVER_TIMEOUT', '60'),

  // community.general
  MERGE_VARIABLES_OVERRIDE: setting('string', 'merge_variables_lookup.override', 'MERGE_VARIABLES_OVERRIDE'),
  MERGE_VARIABLES_PATTERN_TYPE: setting('string', 'merge_variables_lookup.pattern_type', 'MERGE_VARIABLES_PATTERN_TYPE'),

  // community.sops
  SOPS_BINARY: setting('path', 'community.sops.binary', 'SOPS_BINARY'),
  SOPS_CONFIG_PATH: setting('path', 'community.sops.config_path', 'SOPS_CONFIG_PATH'),
  SOPS_AGE_KEY: setting('string', '', 'SOPS_AGE_KEY'),
  SOPS_AGE_KEYFILE: setting('path', 'community.sops.age_keyfile', 'SOPS_AGE_KEYFILE'),
  SOPS_AGE_SSH_PRIVATE_KEYFILE: setting('path', 'community.sops.age_ssh_private_keyfile', 'SOPS_AGE_SSH_PRIVATE_KEYFILE'),
  SOPS_AWS_PROFILE: setting('string', 'community.sops.aws_profile', 'SOPS_AWS_PROFILE'),
  SOPS_AWS_ACCESS_KEY_ID: setting('string', 'community.sops.aws_access_key_id', 'SOPS_AWS_ACCESS_KEY_ID'),
  SOPS_AWS_SECRET_ACCESS_KEY: setting('string', '', 'SOPS_AWS_SECRET_ACCESS_KEY'),
  SOPS_AWS_SESSION_TOKEN: setting('string', 'community.sops.aws_session_token', 'SOPS_AWS_SESSION_TOKEN'),
  SOPS_KEYSERVICE: setting('list', 'community.sops.keyservice', 'SOPS_KEYSERVICE'),
  SOPS_ENABLE_LOCAL_KEYSERVICE: setting('boolean', 'community.sops.enable_local_keyservice', 'SOPS_ENABLE_LOCAL_KEYSERVICE'),
  SOPS_VALID_EXTENSIONS: setting('list', 'community.sops.valid_extensions', 'VARS_SOPS_PLUGIN_VALID_EXTENSIONS', '.sops.yml,.sops.yaml,.sops.json'),
  SOPS_VARS_CACHE: setting('boolean', 'community.sops.vars_cache', 'VARS_SOPS_PLUGIN_CACHE', 'yes'),
  SOPS_VARS_STAGE: setting('string', 'community.sops.vars_stage', 'VARS_SOPS_PLUGIN_STAGE'),
  SOPS_UNENCRYPTED_FILES: setting('string', 'community.sops.handle_unencrypted_files', 'VARS_SOPS_PLUGIN_HANDLE_UNENCRYPTED_FILES', 'error'),
  SOPS_VARS_DISABLED: setting('boolean', '', '$SOPS_ANSIBLE_AWX_DISABLE_VARS_PLUGIN_TEMPORARILY', 'no'),

  // Understudy's own, in a section that Ansible ignores
  UNDERSTUDY_ANSIBLE_VERSION: setting('string', 'understudy.ansible_version', '$UNDERSTUDY_ANSIBLE_VERSION'),
  UNDERSTUDY_JOURNAL: setting('boolean', 'understudy.journal', '$UNDERSTUDY_JOURNAL', 'yes'),
  UNDERSTUDY_LIVE: setting('boolean', 'understudy.live', '$UNDERSTUDY_LIVE', 'yes'),
  UNDERSTUDY_LOOK_AHEAD: setting('boolean', 'understudy.look_ahead', '$UNDERSTUDY_LOOK_AHEAD', 'yes'),
  UNDERSTUDY_PLUGINS: setting('list', 'understudy.plugins', '$UNDERSTUDY_PLUGINS', ''),
  UNDERSTUDY_PYTHON: setting('string', 'understudy.python', '$UNDERSTUDY_PYTHON'),
  UNDERSTUDY_STATE: setting('path', 'understudy.state', '$UNDERSTUDY_STATE', '~/.local/state/understudy'),
  UNDERSTUDY_MODULE_PATH: setting('pathspec', '', '', ''),
  UNDERSTUDY_SUDO_PER_TASK: setting('boolean', 'understudy.sudo_per_task', '$UNDERSTUDY_SUDO_PER_TASK', 'no'),
};

export type SettingName = keyof typeof SETTINGS;

export type SettingValue<Name extends SettingName> =
  | SettingTypes[(typeof SETTINGS)[Name]['type']]
  | ((typeof SETTINGS)[Name]['fallback'] extends string ? never : undefined);

/** Its value may be a password, so it is never shown. */
export function isSecret(name: SettingName): boolean {
  return name === 'BECOME_PASSWORD' || name === 'BECOME_METHOD_OPTIONS';
}
