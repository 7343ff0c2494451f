from json import JSONDecoder as AnsibleJSONDecoder

from ansible.module_utils.common.json import AnsibleJSONEncoder
