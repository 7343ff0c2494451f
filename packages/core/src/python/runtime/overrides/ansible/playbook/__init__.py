from understudy.playbook import Playbook
from understudy.stand_ins import folders_of

__path__ = folders_of(__name__)
