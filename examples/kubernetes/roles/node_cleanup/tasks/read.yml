- name: Read the Cluster object
  kubernetes.core.k8s_info:
    kubeconfig: "{{ node_cleanup_seed_kubeconfig | default(omit) }}"
    api_version: "{{ node_cleanup_cluster_api }}"
    kind: Cluster
    # Without a name, this would read every cluster.
    name: "{{ node_cleanup_cluster or undef('node_cleanup_cluster is empty') }}"
  register: node_cleanup_found
