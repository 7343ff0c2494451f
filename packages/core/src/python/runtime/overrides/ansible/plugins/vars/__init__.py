"""The base class of vars plugins."""
import os

from ansible.utils.display import Display
from understudy.options import Configurable
from understudy.stand_ins import folders_of

__path__ = folders_of(__name__)
display = Display()


class BaseVarsPlugin(Configurable):
    is_stateless = False
    _display = display

    def get_vars(self, loader, path, entities):
        self._basedir = os.path.abspath(path if os.path.isdir(path) else os.path.dirname(path))
