- name: Create the folders
  ansible.builtin.file:
    path: "{{ k3s_root }}/{{ item }}"
    state: directory
    mode: "0755"
  loop: [bin, etc, state]

- name: Have the program
  block:
    - name: Look for it (on a new node this fails, and the rescue installs it)
      ansible.builtin.file:
        path: "{{ k3s_root }}/bin/k3s"
        state: file
  rescue:
    - name: Install it
      ansible.builtin.copy:
        src: k3s
        dest: "{{ k3s_root }}/bin/k3s"
        mode: "0755"

- name: Render the configuration
  ansible.builtin.template:
    src: "{{ item }}.j2"
    dest: "{{ k3s_root }}/etc/{{ item }}"
    mode: "0600"
  loop: [config.yaml, k3s.service]
  notify: Restart k3s

- name: Name the server in the environment file
  ansible.builtin.lineinfile:
    path: "{{ k3s_root }}/etc/k3s.env"
    regexp: ^K3S_URL=
    line: K3S_URL=https://{{ k3s_server }}:{{ k3s_api_port }}
    create: true
    mode: "0600"

- name: Restart now, if anything changed
  ansible.builtin.meta: flush_handlers

- name: Wait until the node is ready
  ansible.builtin.command: "{{ k3s_root }}/bin/k3s ready"
  register: k3s_ready
  until: k3s_ready.rc == 0
  retries: 5
  delay: 0
  changed_when: false

- name: Read the token that agents join with
  ansible.builtin.slurp:
    src: "{{ k3s_root }}/state/token"
  register: k3s_token
  when: k3s_mode == 'server'
