from understudy.options import Configurable as AnsiblePlugin
