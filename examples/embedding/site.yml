- name: Greet
  hosts: all
  gather_facts: false
  tasks:
    - name: Say where this is
      command: echo hello from {{ site }}
      changed_when: false
