"""Hosts and groups, as plugins see them. All but the name is fetched when it is read."""
import uuid

from understudy.channel import ask
from understudy.lacking import ReadOnly, StandIn


class _Member(StandIn):
    def __init__(self, name=None):
        self.name = name

    def _read(self, field: str):
        return ask('inventory', type(self).__name__.lower(), self.name, field)

    @property
    def _uuid(self) -> str:
        return str(uuid.uuid5(uuid.NAMESPACE_OID, self.name))

    @property
    def vars(self) -> dict:
        return ReadOnly('the inventory', self._read('vars'))

    def get_vars(self) -> dict:
        return dict(self.vars)

    def get_name(self) -> str:
        return self.name

    __repr__ = get_name

    def __eq__(self, other) -> bool:
        return type(other) is type(self) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)


class Host(_Member):
    @property
    def address(self) -> str:
        return self.name

    def get_groups(self) -> list:
        return list(map(Group, self._read('groups')))

    groups = property(get_groups)

    def get_magic_vars(self) -> dict:
        return {
            'inventory_hostname': self.name, 'inventory_hostname_short': self.name.split('.')[0],
            'group_names': sorted(name for name in self._read('groups') if name != 'all'),
        }

    def get_vars(self) -> dict:
        return dict(self.vars, **self.get_magic_vars())


class Group(_Member):
    priority = property(lambda self: self._read('priority'))
    hosts = property(lambda self: list(map(Host, self._read('hosts'))))
    child_groups = property(lambda self: list(map(Group, self._read('children'))))
    parent_groups = property(lambda self: list(map(Group, self._read('parents'))))

    def get_hosts(self) -> list:
        return list(map(Host, self._read('members')))

    def get_ancestors(self) -> set:
        return {each for parent in self.parent_groups for each in parent.get_ancestors() | {parent}}
