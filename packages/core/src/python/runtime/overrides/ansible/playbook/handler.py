from understudy.playbook import Handler
