"""Imports a plugin's file, under the name that Ansible gives it."""
import importlib
import importlib.util
import os
import re
import sys
import threading
import zlib

from understudy.channel import giving_way
from understudy.stand_ins import BUILT_IN_ACTIONS

_IN_COLLECTION = re.compile(r'.*/(ansible_collections/\w+/\w+/plugins/[^.]*)\.py$')
_loading = threading.RLock()
_modules = {}


def load_file(kind: str, file: str):
    with giving_way():
        _loading.acquire()
    try:
        if file not in _modules:
            _modules[file] = _import(kind, file)
        return _modules[file]
    finally:
        _loading.release()


def _import(kind: str, file: str):
    in_collection = _IN_COLLECTION.match(file)
    if in_collection:
        # By its name, so that its relative imports work.
        return importlib.import_module(in_collection.group(1).replace('/', '.'))
    stem = os.path.splitext(os.path.basename(file))[0]
    # A file of filters or tests is not named after them, so two may have the same name.
    unique = '%d_%s' % (zlib.crc32(os.fsencode(file)), stem) if kind in ('filter', 'test') else stem
    spec = importlib.util.spec_from_file_location('ansible.plugins.%s.%s' % (kind, unique), file)
    module = importlib.util.module_from_spec(spec)
    # One that replaces a built-in plugin may be built on it.
    if stem not in {'action': BUILT_IN_ACTIONS + ['normal'], 'callback': ['default']}.get(kind, ()):
        sys.modules[spec.name] = module
    spec.loader.exec_module(module)
    return module


def plugin_class(kind: str, file: str, name: str) -> type:
    """The class in a file that holds one plugin. `name` is what it was asked for by."""
    module = load_file(kind, file)
    found = getattr(module, kind.title() + 'Module')
    found._load_name = found.ansible_name = name
    found._redirected_names = found.ansible_aliases = [name]
    found._original_path, found._understudy_module = file, module
    return found
