from ansible.parsing.yaml.dumper import AnsibleDumper
