from understudy.playbook import VariableManager
from understudy.variables import TaskVars as VarsWithSources
