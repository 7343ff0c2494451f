"""Serves vars plugins."""
from understudy import channel
from understudy.data_loader import DataLoader
from understudy.inventory import Group, Host
from understudy.loading import plugin_class

_plugins = {}


def load(file: str, name: str) -> dict:
    plugin = _plugins[file] = plugin_class('vars', file, name)()
    has_stage = hasattr(plugin, 'has_option') and plugin.has_option('stage')
    return {
        'needs_enabling': bool(getattr(plugin, 'REQUIRES_ENABLED', getattr(plugin, 'REQUIRES_WHITELIST', False))),
        'stage': plugin.get_option('stage') if has_stage else None,
    }


def get_vars(file: str, folder: str, kind: str, names: list) -> dict:
    plugin = _plugins[file]
    if hasattr(plugin, 'get_vars'):
        return plugin.get_vars(DataLoader(), folder, list(map(Host if kind == 'host' else Group, names)))
    # The form from before Ansible 2.4.
    of_one = plugin.get_host_vars if kind == 'host' else plugin.get_group_vars
    return {key: value for name in names for key, value in of_one(name).items()}


def serve() -> None:
    channel.serve_in_order({'load': load, 'get_vars': get_vars})
