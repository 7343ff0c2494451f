"""What a plugin says becomes an event of the run."""
import unicodedata

from understudy import run
from understudy.channel import tell
from understudy.lacking import StandIn
from understudy.stand_ins import borrowing

__getattr__ = borrowing(__name__)


def get_text_width(text: str) -> int:
    return sum(0 if unicodedata.combining(each) else 1 + (unicodedata.east_asian_width(each) in 'WF') for each in text)


def _from_verbosity(level: int):
    return lambda self, msg, host=None: self.verbose(msg, host, level - 1)


class Display(StandIn):
    """There is only one, since plugins change it for all."""

    _only = None
    verbosity, columns, b_cowsay = run.verbosity, run.columns, None
    v, vv, vvv, vvvv, vvvvv, vvvvvv = map(_from_verbosity, range(1, 7))

    def __new__(cls, verbosity=0):
        if type(Display._only) is not cls:
            Display._only = super().__new__(cls)
        return Display._only

    def display(self, msg, color=None, stderr=False, screen_only=False, log_only=False, newline=True, caplevel=None):
        from ansible.utils.color import stringc

        if log_only:
            return
        body = msg[:-1] if msg.endswith('\n') else msg
        end = '\n' if newline or body != msg else ''
        tell('print', (stringc(body, color) if color else body) + end, 'stderr' if stderr else 'stdout')

    def banner(self, msg, color=None, cows=True):
        title = msg.strip()
        self.display('\n%s %s' % (title, '*' * max(3, self.columns - get_text_width(title))), color=color)

    def verbose(self, msg, host=None, caplevel=2):
        if self.verbosity > caplevel:
            tell('say', str(msg) if host is None else '<%s> %s' % (host, msg), caplevel + 1)

    def debug(self, msg, host=None):
        """Understudy has no ANSIBLE_DEBUG."""

    def warning(self, msg, *args, **options):
        tell('warn', str(msg))

    system_warning = error = warning

    def error_as_warning(self, msg, exception, **options):
        self.warning('%s: %s' % (msg, exception) if msg else exception)

    def deprecated(self, msg, version=None, removed=False, *args, **options):
        if removed:
            from ansible.errors import AnsibleError

            raise AnsibleError(msg)
        tell('deprecate', str(msg))
