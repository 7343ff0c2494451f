"""PyYAML, where the host has it."""
import functools

try:
    import yaml as _yaml
except ImportError:
    HAS_YAML = HAS_LIBYAML = False
    SafeLoader = SafeDumper = yaml_load = yaml_load_all = yaml_dump = yaml_dump_all = None
else:
    HAS_YAML, HAS_LIBYAML = True, hasattr(_yaml, 'CSafeLoader')
    SafeLoader, SafeDumper = (_yaml.CSafeLoader, _yaml.CSafeDumper) if HAS_LIBYAML else (_yaml.SafeLoader, _yaml.SafeDumper)
    yaml_load, yaml_load_all = (functools.partial(each, Loader=SafeLoader) for each in (_yaml.load, _yaml.load_all))
    yaml_dump, yaml_dump_all = (functools.partial(each, Dumper=SafeDumper) for each in (_yaml.dump, _yaml.dump_all))
