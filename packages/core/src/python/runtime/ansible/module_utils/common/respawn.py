"""Runs the module again in another Python, such as the one that has the system's bindings."""
import os
import subprocess
import sys


def has_respawned():
    return hasattr(sys, 'understudy_respawned')


def respawn_module(interpreter_path):
    if has_respawned():
        raise Exception('module has already been respawned')
    script = 'import sys; sys.understudy_respawned = True\n' + sys.understudy_script()
    sys.exit(subprocess.run([interpreter_path, '-'], input=script.encode('utf-8')).returncode)


def probe_interpreters_for_module(interpreter_paths, module_name):
    def has_module(path):
        return subprocess.call([path, '-c', 'import ' + module_name], stderr=subprocess.DEVNULL) == 0

    return next((path for path in interpreter_paths if os.path.exists(path) and has_module(path)), None)
