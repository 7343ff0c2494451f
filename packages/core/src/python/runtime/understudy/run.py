"""What is fixed for the whole run. These are set when Python starts."""

# The site-packages folder of an installed ansible-core.
core = None
# Of that ansible-core, or else the one that the run stands in for. Plugins get the API of this version.
version = '2.18.0'
verbosity = 0
config_file = None
is_coloured = False
columns = 79


def is_at_least(minor: int) -> bool:
    return int(version.split('.')[1]) >= minor
