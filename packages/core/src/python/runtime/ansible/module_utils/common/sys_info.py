"""Which Linux this is, by /etc/os-release."""
import platform
import re

from ansible.module_utils.facts.utils import get_file_content

_KNOWN_AS = {'amzn': 'amazon', 'ol': 'oracle', 'opensuse-leap': 'opensuse', 'rhel': 'redhat'}


def _release(key):
    text = get_file_content('/etc/os-release') or get_file_content('/usr/lib/os-release', '')
    return ''.join(re.findall(r'''(?m)^%s=["']?([^"'\n]*)''' % key, text)[-1:])


def get_distribution():
    name = _release('ID').lower()
    return _KNOWN_AS.get(name, name).capitalize() or 'OtherLinux'


def get_distribution_version():
    return _release('VERSION_ID')


def get_distribution_codename():
    return _release('VERSION_CODENAME') or None


def _descendants(cls):
    return [each for child in cls.__subclasses__() for each in [child] + _descendants(child)]


def get_platform_subclass(cls):
    """The subclass for this distribution, or else the one for this kernel, or else the class itself."""
    candidates = [each for each in _descendants(cls) if each.platform == platform.system()]
    wanted = (get_distribution(), None)
    return next((each for name in wanted for each in reversed(candidates) if each.distribution == name), cls)
