"""Serves plugins on the controller. It follows importer.py in one script, which Python reads from its input."""


def run_plugins(importer, service, about):
    """`service` names the module of `understudy` that serves requests. `about` is JSON, for `understudy.run`."""
    import importlib

    from understudy import run

    # Nothing is written beside the user's files.
    sys.dont_write_bytecode = True
    vars(run).update(json.loads(about))
    from understudy import channel, stand_ins

    stand_ins.install(importer)
    channel.describe_crash = describe_error
    importlib.import_module('understudy.' + service).serve()
