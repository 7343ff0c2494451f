- name: Restart k3s
  ansible.builtin.command: "{{ k3s_root }}/bin/k3s restart"
