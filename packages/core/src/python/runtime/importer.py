"""Serves Python modules from memory, so that nothing has to be written to disk."""
import sys

# The working directory must not shadow the standard library.
sys.path[:] = [entry for entry in sys.path if entry]

import base64
import importlib.machinery
import json
import linecache
import zlib

# Code by its file name and text, where a warm Python has compiled it ahead.
COMPILED = {}


class MemoryImporter:
    """`sources` maps each module's name to its file name, its text, and whether it is a package."""

    def __init__(self, sources):
        self.sources = sources

    def find_spec(self, name, path=None, target=None):
        if name not in self.sources:
            return None
        file, _, is_package = self.sources[name]
        spec = importlib.machinery.ModuleSpec(name, self, origin=file, is_package=is_package)
        spec.has_location = True
        return spec

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        exec(self.get_code(module.__spec__.name), module.__dict__)

    def get_code(self, name):
        file, text, _ = self.sources[name]
        linecache.cache[file] = (len(text), None, text.splitlines(True), file)
        return COMPILED.get((file, text)) or compile_source(file, text)


def compile_source(file, text):
    return compile(text.encode('utf-8', 'surrogateescape'), file, 'exec', dont_inherit=True)


def unpack(packed):
    return json.loads(zlib.decompress(base64.b64decode(packed)).decode('utf-8'))


def install_sources(sources):
    importer = MemoryImporter(sources)
    sys.meta_path.insert(0, importer)
    return importer


def describe_error(error):
    """One line that says what went wrong, and where in the author's code."""
    import traceback

    if isinstance(error, SyntaxError) and error.filename:
        return 'syntax error at %s:%s: %s' % (error.filename, error.lineno, error.msg)
    files = [frame for frame in traceback.extract_tb(error.__traceback__) if frame[0].startswith('/')]
    own = [frame for frame in files if not frame[0].startswith(json.__path__[0][:-len('json')])]
    text = '%s: %s' % (type(error).__name__, error) + (' (at %s:%s)' % tuple(own[-1])[:2] if own else '')
    is_absent = isinstance(error, ImportError) and (error.name or '').split('.')[0] == 'ansible'
    return text + ('. It needs ansible-core installed on the controller, in a version that has this' if is_absent else '')
