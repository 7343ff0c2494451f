from understudy.inventory import Group
from understudy.stand_ins import borrowing

__getattr__ = borrowing(__name__)
