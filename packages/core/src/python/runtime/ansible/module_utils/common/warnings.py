"""What is said beside a module's result, from any of its code."""
_warnings, _deprecations = [], []


def warn(warning, **context):
    _warnings.append(warning)


def deprecate(msg, version=None, date=None, collection_name=None, **context):
    when = {'date': date} if date else {'version': version}
    _deprecations.append(dict(when, msg=msg, collection_name=collection_name))


def get_warning_messages():
    return tuple(_warnings)


def get_deprecation_messages():
    return tuple(_deprecations)
