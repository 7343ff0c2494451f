# A cluster in the manner of k3s-ansible. A script stands in for k3s, and each node's files go below its home folder.
- name: Set up the server
  hosts: servers
  gather_facts: false
  roles:
    - {role: k3s_node, k3s_mode: server}

- name: Join the agents
  hosts: agents
  gather_facts: false
  roles:
    - {role: k3s_node, k3s_mode: agent}
