import os


def unfrackpath(path, follow=True, basedir=None) -> str:
    base = os.path.dirname(basedir) if basedir and os.path.isfile(basedir) else basedir or os.getcwd()
    whole = os.path.join(os.fsdecode(base), os.path.expanduser(os.path.expandvars(os.fsdecode(path))))
    return os.path.normpath(os.path.realpath(whole) if follow else whole)


def makedirs_safe(path, mode=None) -> None:
    os.makedirs(unfrackpath(path), mode or 0o777, exist_ok=True)


def basedir(source):
    folder = source if os.path.isdir(source) else os.path.dirname(source) if os.path.isfile(source) else None
    return os.getcwd() if source in (None, '', '.') else folder if folder is None else os.path.abspath(folder)
