# understudy playbook -i localhost, -c local --diff site.yml -e registries=/tmp/registries.yaml
- name: Pull images through a mirror
  hosts: all
  gather_facts: false
  tasks:
    - name: Mirror Docker Hub
      k3s_registry:
        name: docker.io
        endpoints: [https://mirror.example]
        path: "{{ registries | default(omit) }}"
