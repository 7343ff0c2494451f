# understudy playbook -i localhost, site.yml
- name: Use a filter that is written in TypeScript
  hosts: all
  gather_facts: false
  vars:
    labels: {zone: a, disk: ssd}
  tasks:
    - name: Show the flags
      debug:
        msg: "{{ labels | label_flags | join(' ') }} {{ {'gpu': 'true:NoSchedule'} | label_flags(flag='--node-taint') | first }}"
