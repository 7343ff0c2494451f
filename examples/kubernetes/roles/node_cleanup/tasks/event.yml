# The name is fixed for each step, so a repeated step adds no second event.
- name: Record an event
  vars:
    node_cleanup_object: "{{ node_cleanup_found.resources[0] }}"
  kubernetes.core.k8s:
    kubeconfig: "{{ node_cleanup_seed_kubeconfig | default(omit) }}"
    definition:
      apiVersion: v1
      kind: Event
      metadata:
        name: "{{ node_cleanup_cluster }}.node-cleanup.{{ node_cleanup_step }}"
        namespace: default
      involvedObject:
        apiVersion: "{{ node_cleanup_cluster_api }}"
        kind: Cluster
        name: "{{ node_cleanup_cluster }}"
        uid: "{{ node_cleanup_object.metadata.uid }}"
      type: Normal
      reason: NodeCleanup
      message: "{{ node_cleanup_message }}"
      source:
        component: node-cleanup
      lastTimestamp: "{{ now(utc=true, fmt='%Y-%m-%dT%H:%M:%SZ') }}"
