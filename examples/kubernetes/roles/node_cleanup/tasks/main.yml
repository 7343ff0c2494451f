# Every step starts from what the API servers say, so a run that was stopped can simply be run again.
- name: Read the cluster
  ansible.builtin.import_tasks: read.yml

- name: Clean up while the finalizer asks for it
  when: node_cleanup_finalizer in node_cleanup_found.resources[0].metadata.finalizers | default([])
  block:
    - name: Destroy the machines, if the cluster ever had a control plane
      ansible.builtin.include_tasks: machines.yml
      when: node_cleanup_found.resources[0].status.namespaceName | default('') != ''

    - name: Release the cluster
      ansible.builtin.include_tasks: release.yml
