"""Serves plugins on the controller. It follows importer.py in one script, which Python reads from its input."""


def describe(error):
    """An error that a plugin raised on purpose speaks for itself."""
    is_deliberate = any(kind.__name__ == 'AnsibleError' for kind in type(error).__mro__)
    return str(error) if is_deliberate else describe_error(error)


def run_plugins(ansible_core):
    import signal

    # Ctrl-C is for the run to handle. Nothing is written beside the user's files.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.dont_write_bytecode = True
    if ansible_core:
        sys.path.append(ansible_core)
    from understudy import channel, plugins

    channel.serve(plugins.HANDLERS, describe)
