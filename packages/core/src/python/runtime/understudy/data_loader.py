"""Ansible's DataLoader: the controller's files, decrypted and parsed by the run."""
import atexit
import contextlib
import os
import tempfile

from understudy import marks, run
from understudy.channel import ask
from understudy.lacking import StandIn

_VAULT_HEADER = b'$ANSIBLE_VAULT'
_decrypted = set()


def _on_loaded(data, is_trusted: bool):
    """From 2.19, what is loaded is not rendered unless it is said to be trusted."""
    if is_trusted or not run.is_at_least(19):
        return data
    if isinstance(data, dict):
        return {key: _on_loaded(member, False) for key, member in data.items()}
    if isinstance(data, list):
        return [_on_loaded(member, False) for member in data]
    return marks.plain(data) if isinstance(data, str) else data


class DataLoader(StandIn):
    def __init__(self):
        self._chosen_basedir = None

    def get_basedir(self) -> str:
        return self._chosen_basedir or ask('basedir')

    def set_basedir(self, basedir) -> None:
        self._chosen_basedir = os.path.abspath(os.fsdecode(basedir))

    _basedir = property(get_basedir, set_basedir)

    def path_dwim(self, given) -> str:
        path = os.path.expanduser(os.path.expandvars(os.fsdecode(given)))
        return os.path.normpath(path if os.path.isabs(path) else os.path.join(self.get_basedir(), path))

    def path_exists(self, path) -> bool:
        return os.path.exists(self.path_dwim(path))

    def is_file(self, path) -> bool:
        return os.path.isfile(self.path_dwim(path)) or path == os.devnull

    def is_directory(self, path) -> bool:
        return os.path.isdir(self.path_dwim(path))

    def is_executable(self, path) -> bool:
        return bool(os.stat(self.path_dwim(path)).st_mode & 0o111)

    def list_directory(self, path) -> list:
        return os.listdir(self.path_dwim(path))

    def path_dwim_relative(self, path, dirname, source, is_role=False) -> str:
        """The first place that has the file, or else the last that was tried."""
        if source.startswith(('/', '~')):
            return self.path_dwim(source)
        base = self.path_dwim(path)
        owner = os.path.dirname(base) if os.path.basename(base) == 'tasks' else base
        is_role = is_role or os.path.isdir(os.path.join(owner, 'tasks'))
        folders = [os.path.join(base, dirname)]
        folders += [os.path.join(owner, dirname), os.path.join(owner, 'tasks')] if is_role else []
        places = [self.path_dwim(os.path.join(folder, source)) for folder in folders + [base, dirname, '']]
        return next(filter(os.path.exists, places), places[-1])

    def path_dwim_relative_stack(self, paths, dirname, source, is_role=False) -> str:
        from ansible.errors import AnsibleFileNotFound

        if source.startswith(('/', '~')):
            places = [self.path_dwim(source)]
        else:
            places = ask('candidates', source, list(paths) + [self.get_basedir()], dirname, is_role)
        for place in filter(os.path.exists, places):
            return place
        raise AnsibleFileNotFound(file_name=source, paths=places)

    def find_vars_files(self, path, name, extensions=None, allow_dir=True) -> list:
        found = ask('data_files', os.fsdecode(path), name, extensions)
        return [file for file in found if allow_dir or os.path.dirname(file) == os.fsdecode(path)]

    def _existing(self, path) -> str:
        from ansible.errors import AnsibleFileNotFound

        if not self.is_file(path):
            raise AnsibleFileNotFound('Unable to retrieve file contents', file_name=os.fsdecode(path))
        return self.path_dwim(path)

    def _get_file_contents(self, file_name):
        """The plain bytes, and whether they may be shown."""
        with open(self._existing(file_name), 'rb') as stream:
            content = stream.read()
        if not content.startswith(_VAULT_HEADER):
            return content, True
        return ask('file', self.path_dwim(file_name)).encode('utf-8', 'surrogateescape'), False

    def get_text_file_contents(self, file_name, encoding=None) -> str:
        return self._get_file_contents(file_name)[0].decode(encoding or 'utf-8', 'surrogateescape')

    def load_from_file(self, file_name, cache='all', unsafe=False, json_only=False, trusted_as_template=False):
        return _on_loaded(ask('yaml_file', self._existing(file_name)), trusted_as_template)

    def load(self, data, file_name='<string>', show_content=True, json_only=False):
        text = data.decode('utf-8', 'surrogateescape') if isinstance(data, bytes) else data
        return _on_loaded(ask('yaml', marks.plain(text)), marks.may_render(text))

    def get_real_file(self, file_path, decrypt=True) -> str:
        """For a vault file, a private copy in plain text, which lasts until it is cleaned up or the run ends."""
        path = self._existing(file_path)
        with open(path, 'rb') as stream:
            if not decrypt or stream.read(len(_VAULT_HEADER)) != _VAULT_HEADER:
                return path
        content = self._get_file_contents(path)[0]
        with tempfile.NamedTemporaryFile(delete=False) as copy:
            _decrypted.add(copy.name)
            copy.write(content)
        return copy.name

    def cleanup_tmp_file(self, file_path) -> None:
        if file_path in _decrypted:
            _decrypted.discard(file_path)
            with contextlib.suppress(FileNotFoundError):
                os.unlink(file_path)


@atexit.register
def _remove_decrypted() -> None:
    for path in list(_decrypted):
        DataLoader().cleanup_tmp_file(path)
