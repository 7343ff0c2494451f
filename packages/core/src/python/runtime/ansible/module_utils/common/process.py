import os


def get_bin_path(arg, opt_dirs=None, required=None):
    """Looks in `opt_dirs`, on PATH and in the sbin folders."""
    folders = [each for each in opt_dirs or [] if each and os.path.exists(each)]
    folders += os.environ.get('PATH', '').split(os.pathsep)
    folders += [each for each in ('/sbin', '/usr/sbin', '/usr/local/sbin') if each not in folders and os.path.exists(each)]
    for path in (os.path.join(folder, arg) for folder in folders if folder):
        if os.path.isfile(path) and os.stat(path).st_mode & 0o111:
            return path
    raise ValueError('Failed to find required executable "%s" in paths: %s' % (arg, os.pathsep.join(folders)))
