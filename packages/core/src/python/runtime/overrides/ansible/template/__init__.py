from understudy import marks, run
from understudy.stand_ins import borrowing, folders_of
from understudy.templar import Templar
from understudy.undefined import AnsibleUndefined

__path__ = folders_of(__name__)
__getattr__ = borrowing(__name__)

# Plugins tell the versions apart by whether they can import these.
if run.is_at_least(19):
    trust_as_template = marks.trusted

    def is_trusted_as_template(value) -> bool:
        return isinstance(value, str) and marks.may_render(value)

    def accept_args_markers(plugin):
        plugin.accept_args_markers = True
        return plugin
