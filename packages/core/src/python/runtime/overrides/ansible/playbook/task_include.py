from understudy.playbook import TaskInclude
