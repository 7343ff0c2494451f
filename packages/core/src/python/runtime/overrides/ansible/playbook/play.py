from understudy.playbook import Play
