import datetime
import json
from collections.abc import Mapping


class AnsibleJSONEncoder(json.JSONEncoder):
    def __init__(self, preprocess_unsafe=False, vault_to_text=False, **options):
        super().__init__(**options)

    def default(self, value):
        if isinstance(value, Mapping):
            return dict(value)
        if isinstance(value, bytes):
            return value.decode('utf-8', 'surrogateescape')
        return value.isoformat() if isinstance(value, datetime.date) else super().default(value)
