from understudy.channel import ask


def _from_verbosity(level):
    return lambda self, msg, host=None: ask('say', str(msg), level)


class Display:
    """What a plugin says becomes an event of the run."""

    verbosity = 0
    v, vv, vvv, vvvv, vvvvv, vvvvvv = (_from_verbosity(level) for level in range(1, 7))

    def display(self, msg, *args, **options):
        ask('say', str(msg), 0)

    def debug(self, msg, host=None):
        pass

    def warning(self, msg, *args, **options):
        ask('warn', str(msg))

    error = warning

    def deprecated(self, msg, *args, **options):
        ask('deprecate', str(msg))
