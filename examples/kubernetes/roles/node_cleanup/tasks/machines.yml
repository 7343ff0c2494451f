- name: List the nodes
  kubernetes.core.k8s_info:
    # Without a kubeconfig, this would act on whichever cluster is the default.
    kubeconfig: "{{ node_cleanup_user_kubeconfig or undef('node_cleanup_user_kubeconfig is empty') }}"
    kind: Node
  register: node_cleanup_nodes

- name: Mark the nodes to skip eviction
  kubernetes.core.k8s:
    kubeconfig: "{{ node_cleanup_user_kubeconfig }}"
    state: patched
    kind: Node
    name: "{{ item.metadata.name }}"
    definition:
      metadata:
        annotations: "{{ {node_cleanup_annotation: 'true'} }}"
  loop: "{{ node_cleanup_nodes.resources }}"
  loop_control:
    label: "{{ item.metadata.name }}"
  when: item.metadata.annotations[node_cleanup_annotation] | default('') != 'true'

# An owner would recreate what it owns, so the owners go first.
- name: Delete each kind in turn
  ansible.builtin.include_tasks: kind.yml
  loop: [MachineDeployment, MachineSet, Machine]
  loop_control:
    loop_var: node_cleanup_kind

- name: Record the end
  ansible.builtin.import_tasks: event.yml
  vars:
    node_cleanup_step: done
    node_cleanup_message: All machines are destroyed.
