// Written by `pnpm generate`.
import ansible$__init__ from './ansible/__init__.py';
import ansible$_internal$_yaml$_dumper from './ansible/_internal/_yaml/_dumper.py';
import ansible$config$manager from './ansible/config/manager.py';
import ansible$constants from './ansible/constants.py';
import ansible$errors from './ansible/errors.py';
import ansible$module_utils$_text from './ansible/module_utils/_text.py';
import ansible$module_utils$_understudy$arguments from './ansible/module_utils/_understudy/arguments.py';
import ansible$module_utils$_understudy$commands from './ansible/module_utils/_understudy/commands.py';
import ansible$module_utils$_understudy$files from './ansible/module_utils/_understudy/files.py';
import ansible$module_utils$_understudy$http from './ansible/module_utils/_understudy/http.py';
import ansible$module_utils$ansible_release from './ansible/module_utils/ansible_release.py';
import ansible$module_utils$api from './ansible/module_utils/api.py';
import ansible$module_utils$basic from './ansible/module_utils/basic.py';
import ansible$module_utils$common$_collections_compat from './ansible/module_utils/common/_collections_compat.py';
import ansible$module_utils$common$arg_spec from './ansible/module_utils/common/arg_spec.py';
import ansible$module_utils$common$collections from './ansible/module_utils/common/collections.py';
import ansible$module_utils$common$dict_transformations from './ansible/module_utils/common/dict_transformations.py';
import ansible$module_utils$common$json from './ansible/module_utils/common/json.py';
import ansible$module_utils$common$locale from './ansible/module_utils/common/locale.py';
import ansible$module_utils$common$network from './ansible/module_utils/common/network.py';
import ansible$module_utils$common$parameters from './ansible/module_utils/common/parameters.py';
import ansible$module_utils$common$process from './ansible/module_utils/common/process.py';
import ansible$module_utils$common$respawn from './ansible/module_utils/common/respawn.py';
import ansible$module_utils$common$sys_info from './ansible/module_utils/common/sys_info.py';
import ansible$module_utils$common$text$converters from './ansible/module_utils/common/text/converters.py';
import ansible$module_utils$common$text$formatters from './ansible/module_utils/common/text/formatters.py';
import ansible$module_utils$common$validation from './ansible/module_utils/common/validation.py';
import ansible$module_utils$common$warnings from './ansible/module_utils/common/warnings.py';
import ansible$module_utils$common$yaml from './ansible/module_utils/common/yaml.py';
import ansible$module_utils$compat$version from './ansible/module_utils/compat/version.py';
import ansible$module_utils$connection from './ansible/module_utils/connection.py';
import ansible$module_utils$datatag from './ansible/module_utils/datatag.py';
import ansible$module_utils$errors from './ansible/module_utils/errors.py';
import ansible$module_utils$facts$utils from './ansible/module_utils/facts/utils.py';
import ansible$module_utils$parsing$convert_bool from './ansible/module_utils/parsing/convert_bool.py';
import ansible$module_utils$six from './ansible/module_utils/six.py';
import ansible$module_utils$urls from './ansible/module_utils/urls.py';
import ansible$parsing$ajson from './ansible/parsing/ajson.py';
import ansible$parsing$splitter from './ansible/parsing/splitter.py';
import ansible$parsing$yaml$dumper from './ansible/parsing/yaml/dumper.py';
import ansible$parsing$yaml$objects from './ansible/parsing/yaml/objects.py';
import ansible$plugins$__init__ from './ansible/plugins/__init__.py';
import ansible$release from './ansible/release.py';
import ansible$utils$hashing from './ansible/utils/hashing.py';
import ansible$utils$listify from './ansible/utils/listify.py';
import ansible$utils$path from './ansible/utils/path.py';
import ansible$utils$unsafe_proxy from './ansible/utils/unsafe_proxy.py';
import ansible$utils$vars from './ansible/utils/vars.py';
import ansible$vars$clean from './ansible/vars/clean.py';
import jinja2$__init__ from './jinja2/__init__.py';
import jinja2$exceptions from './jinja2/exceptions.py';
import jinja2$filters from './jinja2/filters.py';
import jinja2$runtime from './jinja2/runtime.py';
import jinja2$utils from './jinja2/utils.py';
import overrides$ansible$context from './overrides/ansible/context.py';
import overrides$ansible$executor$stats from './overrides/ansible/executor/stats.py';
import overrides$ansible$executor$task_result from './overrides/ansible/executor/task_result.py';
import overrides$ansible$inventory$group from './overrides/ansible/inventory/group.py';
import overrides$ansible$inventory$host from './overrides/ansible/inventory/host.py';
import overrides$ansible$parsing$dataloader from './overrides/ansible/parsing/dataloader.py';
import overrides$ansible$playbook$__init__ from './overrides/ansible/playbook/__init__.py';
import overrides$ansible$playbook$handler from './overrides/ansible/playbook/handler.py';
import overrides$ansible$playbook$play from './overrides/ansible/playbook/play.py';
import overrides$ansible$playbook$play_context from './overrides/ansible/playbook/play_context.py';
import overrides$ansible$playbook$task from './overrides/ansible/playbook/task.py';
import overrides$ansible$playbook$task_include from './overrides/ansible/playbook/task_include.py';
import overrides$ansible$plugins$action$__init__ from './overrides/ansible/plugins/action/__init__.py';
import overrides$ansible$plugins$action$normal from './overrides/ansible/plugins/action/normal.py';
import overrides$ansible$plugins$callback$__init__ from './overrides/ansible/plugins/callback/__init__.py';
import overrides$ansible$plugins$callback$default from './overrides/ansible/plugins/callback/default.py';
import overrides$ansible$plugins$loader from './overrides/ansible/plugins/loader.py';
import overrides$ansible$plugins$lookup$__init__ from './overrides/ansible/plugins/lookup/__init__.py';
import overrides$ansible$plugins$vars$__init__ from './overrides/ansible/plugins/vars/__init__.py';
import overrides$ansible$template$__init__ from './overrides/ansible/template/__init__.py';
import overrides$ansible$utils$color from './overrides/ansible/utils/color.py';
import overrides$ansible$utils$display from './overrides/ansible/utils/display.py';
import overrides$ansible$vars$hostvars from './overrides/ansible/vars/hostvars.py';
import overrides$ansible$vars$manager from './overrides/ansible/vars/manager.py';
import understudy$actions from './understudy/actions.py';
import understudy$callbacks from './understudy/callbacks.py';
import understudy$channel from './understudy/channel.py';
import understudy$connection from './understudy/connection.py';
import understudy$data_loader from './understudy/data_loader.py';
import understudy$diffs from './understudy/diffs.py';
import understudy$inventory from './understudy/inventory.py';
import understudy$jinja from './understudy/jinja.py';
import understudy$lacking from './understudy/lacking.py';
import understudy$loading from './understudy/loading.py';
import understudy$marks from './understudy/marks.py';
import understudy$options from './understudy/options.py';
import understudy$playbook from './understudy/playbook.py';
import understudy$results from './understudy/results.py';
import understudy$run from './understudy/run.py';
import understudy$stand_ins from './understudy/stand_ins.py';
import understudy$task_plugins from './understudy/task_plugins.py';
import understudy$templar from './understudy/templar.py';
import understudy$undefined from './understudy/undefined.py';
import understudy$variables from './understudy/variables.py';
import understudy$vars_plugins from './understudy/vars_plugins.py';
import understudy$wire from './understudy/wire.py';

export const RUNTIME_FILES: Readonly<Record<string, string>> = {
  'ansible/__init__.py': ansible$__init__,
  'ansible/_internal/_yaml/_dumper.py': ansible$_internal$_yaml$_dumper,
  'ansible/config/manager.py': ansible$config$manager,
  'ansible/constants.py': ansible$constants,
  'ansible/errors.py': ansible$errors,
  'ansible/module_utils/_text.py': ansible$module_utils$_text,
  'ansible/module_utils/_understudy/arguments.py': ansible$module_utils$_understudy$arguments,
  'ansible/module_utils/_understudy/commands.py': ansible$module_utils$_understudy$commands,
  'ansible/module_utils/_understudy/files.py': ansible$module_utils$_understudy$files,
  'ansible/module_utils/_understudy/http.py': ansible$module_utils$_understudy$http,
  'ansible/module_utils/ansible_release.py': ansible$module_utils$ansible_release,
  'ansible/module_utils/api.py': ansible$module_utils$api,
  'ansible/module_utils/basic.py': ansible$module_utils$basic,
  'ansible/module_utils/common/_collections_compat.py': ansible$module_utils$common$_collections_compat,
  'ansible/module_utils/common/arg_spec.py': ansible$module_utils$common$arg_spec,
  'ansible/module_utils/common/collections.py': ansible$module_utils$common$collections,
  'ansible/module_utils/common/dict_transformations.py': ansible$module_utils$common$dict_transformations,
  'ansible/module_utils/common/json.py': ansible$module_utils$common$json,
  'ansible/module_utils/common/locale.py': ansible$module_utils$common$locale,
  'ansible/module_utils/common/network.py': ansible$module_utils$common$network,
  'ansible/module_utils/common/parameters.py': ansible$module_utils$common$parameters,
  'ansible/module_utils/common/process.py': ansible$module_utils$common$process,
  'ansible/module_utils/common/respawn.py': ansible$module_utils$common$respawn,
  'ansible/module_utils/common/sys_info.py': ansible$module_utils$common$sys_info,
  'ansible/module_utils/common/text/converters.py': ansible$module_utils$common$text$converters,
  'ansible/module_utils/common/text/formatters.py': ansible$module_utils$common$text$formatters,
  'ansible/module_utils/common/validation.py': ansible$module_utils$common$validation,
  'ansible/module_utils/common/warnings.py': ansible$module_utils$common$warnings,
  'ansible/module_utils/common/yaml.py': ansible$module_utils$common$yaml,
  'ansible/module_utils/compat/version.py': ansible$module_utils$compat$version,
  'ansible/module_utils/connection.py': ansible$module_utils$connection,
  'ansible/module_utils/datatag.py': ansible$module_utils$datatag,
  'ansible/module_utils/errors.py': ansible$module_utils$errors,
  'ansible/module_utils/facts/utils.py': ansible$module_utils$facts$utils,
  'ansible/module_utils/parsing/convert_bool.py': ansible$module_utils$parsing$convert_bool,
  'ansible/module_utils/six.py': ansible$module_utils$six,
  'ansible/module_utils/urls.py': ansible$module_utils$urls,
  'ansible/parsing/ajson.py': ansible$parsing$ajson,
  'ansible/parsing/splitter.py': ansible$parsing$splitter,
  'ansible/parsing/yaml/dumper.py': ansible$parsing$yaml$dumper,
  'ansible/parsing/yaml/objects.py': ansible$parsing$yaml$objects,
  'ansible/plugins/__init__.py': ansible$plugins$__init__,
  'ansible/release.py': ansible$release,
  'ansible/utils/hashing.py': ansible$utils$hashing,
  'ansible/utils/listify.py': ansible$utils$listify,
  'ansible/utils/path.py': ansible$utils$path,
  'ansible/utils/unsafe_proxy.py': ansible$utils$unsafe_proxy,
  'ansible/utils/vars.py': ansible$utils$vars,
  'ansible/vars/clean.py': ansible$vars$clean,
  'jinja2/__init__.py': jinja2$__init__,
  'jinja2/exceptions.py': jinja2$exceptions,
  'jinja2/filters.py': jinja2$filters,
  'jinja2/runtime.py': jinja2$runtime,
  'jinja2/utils.py': jinja2$utils,
  'overrides/ansible/context.py': overrides$ansible$context,
  'overrides/ansible/executor/stats.py': overrides$ansible$executor$stats,
  'overrides/ansible/executor/task_result.py': overrides$ansible$executor$task_result,
  'overrides/ansible/inventory/group.py': overrides$ansible$inventory$group,
  'overrides/ansible/inventory/host.py': overrides$ansible$inventory$host,
  'overrides/ansible/parsing/dataloader.py': overrides$ansible$parsing$dataloader,
  'overrides/ansible/playbook/__init__.py': overrides$ansible$playbook$__init__,
  'overrides/ansible/playbook/handler.py': overrides$ansible$playbook$handler,
  'overrides/ansible/playbook/play.py': overrides$ansible$playbook$play,
  'overrides/ansible/playbook/play_context.py': overrides$ansible$playbook$play_context,
  'overrides/ansible/playbook/task.py': overrides$ansible$playbook$task,
  'overrides/ansible/playbook/task_include.py': overrides$ansible$playbook$task_include,
  'overrides/ansible/plugins/action/__init__.py': overrides$ansible$plugins$action$__init__,
  'overrides/ansible/plugins/action/normal.py': overrides$ansible$plugins$action$normal,
  'overrides/ansible/plugins/callback/__init__.py': overrides$ansible$plugins$callback$__init__,
  'overrides/ansible/plugins/callback/default.py': overrides$ansible$plugins$callback$default,
  'overrides/ansible/plugins/loader.py': overrides$ansible$plugins$loader,
  'overrides/ansible/plugins/lookup/__init__.py': overrides$ansible$plugins$lookup$__init__,
  'overrides/ansible/plugins/vars/__init__.py': overrides$ansible$plugins$vars$__init__,
  'overrides/ansible/template/__init__.py': overrides$ansible$template$__init__,
  'overrides/ansible/utils/color.py': overrides$ansible$utils$color,
  'overrides/ansible/utils/display.py': overrides$ansible$utils$display,
  'overrides/ansible/vars/hostvars.py': overrides$ansible$vars$hostvars,
  'overrides/ansible/vars/manager.py': overrides$ansible$vars$manager,
  'understudy/actions.py': understudy$actions,
  'understudy/callbacks.py': understudy$callbacks,
  'understudy/channel.py': understudy$channel,
  'understudy/connection.py': understudy$connection,
  'understudy/data_loader.py': understudy$data_loader,
  'understudy/diffs.py': understudy$diffs,
  'understudy/inventory.py': understudy$inventory,
  'understudy/jinja.py': understudy$jinja,
  'understudy/lacking.py': understudy$lacking,
  'understudy/loading.py': understudy$loading,
  'understudy/marks.py': understudy$marks,
  'understudy/options.py': understudy$options,
  'understudy/playbook.py': understudy$playbook,
  'understudy/results.py': understudy$results,
  'understudy/run.py': understudy$run,
  'understudy/stand_ins.py': understudy$stand_ins,
  'understudy/task_plugins.py': understudy$task_plugins,
  'understudy/templar.py': understudy$templar,
  'understudy/undefined.py': understudy$undefined,
  'understudy/variables.py': understudy$variables,
  'understudy/vars_plugins.py': understudy$vars_plugins,
  'understudy/wire.py': understudy$wire,
};
