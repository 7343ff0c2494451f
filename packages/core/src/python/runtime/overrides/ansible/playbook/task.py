from understudy.playbook import Task
