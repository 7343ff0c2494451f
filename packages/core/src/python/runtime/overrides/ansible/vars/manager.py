from understudy.playbook import VariableManager
