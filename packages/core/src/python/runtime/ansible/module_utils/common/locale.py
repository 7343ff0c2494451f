_ENGLISH = ['C.utf8', 'C.UTF-8', 'en_US.utf8', 'en_US.UTF-8', 'C', 'POSIX']


def get_best_parsable_locale(module, preferences=None, raise_on_locale=False):
    """The first of `preferences` that the host has, in which programs print what a module can parse."""
    program = module.get_bin_path('locale')
    rc, listing, complaint = module.run_command([program, '-a']) if program else (1, '', 'there is no locale program')
    if raise_on_locale and (rc != 0 or not listing):
        raise RuntimeWarning('Unable to get locale information: %s' % complaint)
    installed = listing.split() if rc == 0 else []
    return next((name for name in (_ENGLISH if preferences is None else preferences) if name in installed), 'C')
