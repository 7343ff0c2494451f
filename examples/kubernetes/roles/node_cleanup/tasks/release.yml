- name: Read the cluster again, as others may have removed their finalizers meanwhile
  ansible.builtin.import_tasks: read.yml

# The test makes the patch fail, rather than remove another's finalizer, if the list changes once more.
- name: Remove the finalizer
  vars:
    node_cleanup_finalizers: "{{ node_cleanup_found.resources[0].metadata.finalizers | default([]) }}"
    node_cleanup_path: /metadata/finalizers/{{ node_cleanup_finalizers.index(node_cleanup_finalizer) }}
  kubernetes.core.k8s_json_patch:
    kubeconfig: "{{ node_cleanup_seed_kubeconfig | default(omit) }}"
    api_version: "{{ node_cleanup_cluster_api }}"
    kind: Cluster
    name: "{{ node_cleanup_cluster }}"
    patch:
      - {op: test, path: "{{ node_cleanup_path }}", value: "{{ node_cleanup_finalizer }}"}
      - {op: remove, path: "{{ node_cleanup_path }}"}
  when: node_cleanup_finalizer in node_cleanup_finalizers
