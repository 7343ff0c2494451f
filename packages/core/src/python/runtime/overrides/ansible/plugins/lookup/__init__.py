"""The base class of lookups."""
import itertools

from ansible.errors import AnsibleFileNotFound
from ansible.utils.display import Display
from understudy.options import Configurable
from understudy.stand_ins import folders_of

__path__ = folders_of(__name__)
display = Display()


class LookupBase(Configurable):
    def __init__(self, loader=None, templar=None, **kwargs):
        self._loader, self._templar, self._display = loader, templar, display

    def get_basedir(self, variables):
        return variables['role_path'] if 'role_path' in variables else self._loader.get_basedir()

    def find_file_in_search_path(self, myvars, subdir, needle, ignore_missing=False):
        folders = myvars.get('ansible_search_path') or [self.get_basedir(myvars)]
        try:
            return self._loader.path_dwim_relative_stack(folders, subdir, needle, 'role_path' in myvars)
        except AnsibleFileNotFound:
            if not ignore_missing:
                display.warning("Unable to find '%s' in expected paths" % needle)
            return None

    def _deprecate_inline_kv(self):
        """Ansible's says nothing yet either."""

    @staticmethod
    def _flatten(terms):
        return [item for term in terms for item in (term if isinstance(term, (list, tuple)) else [term])]

    @staticmethod
    def _combine(a, b):
        return [LookupBase._flatten(pair) for pair in itertools.product(a, b)]

    @staticmethod
    def _flatten_hash_to_list(terms):
        return [{'key': key, 'value': value} for key, value in terms.items()]
