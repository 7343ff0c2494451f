"""It needs PyYAML, as the plugins that import it do."""
from collections.abc import Mapping

import yaml

from understudy import marks


class AnsibleDumper(getattr(yaml, 'CSafeDumper', yaml.SafeDumper)):
    pass


AnsibleDumper.add_multi_representer(str, lambda dumper, text: dumper.represent_str(marks.plain(text)))
AnsibleDumper.add_multi_representer(Mapping, lambda dumper, mapping: dumper.represent_dict(dict(mapping)))
