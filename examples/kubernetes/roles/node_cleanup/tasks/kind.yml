# For a kind that is not installed, the list is empty.
- name: List each {{ node_cleanup_kind }}
  kubernetes.core.k8s_info:
    kubeconfig: "{{ node_cleanup_user_kubeconfig }}"
    api_version: "{{ node_cleanup_machine_api }}"
    kind: "{{ node_cleanup_kind }}"
    namespace: kube-system
  register: node_cleanup_objects

- name: Empty the kind
  when: node_cleanup_objects.resources | length > 0
  block:
    - name: Record the wait
      ansible.builtin.import_tasks: event.yml
      vars:
        node_cleanup_step: "{{ node_cleanup_kind | lower }}"
        node_cleanup_message: Waiting until {{ node_cleanup_objects.resources | length }} of kind {{ node_cleanup_kind }} are gone.

    # Deleting again on each look also catches objects that appear meanwhile.
    - name: Delete until there is no {{ node_cleanup_kind }}
      kubernetes.core.k8s:
        kubeconfig: "{{ node_cleanup_user_kubeconfig }}"
        state: absent
        api_version: "{{ node_cleanup_machine_api }}"
        kind: "{{ node_cleanup_kind }}"
        namespace: kube-system
        delete_all: true
      register: node_cleanup_deletion
      until: ansible_check_mode or node_cleanup_deletion.result.results | default(none) == []
      retries: "{{ node_cleanup_retries }}"
      delay: "{{ node_cleanup_delay }}"
      changed_when: true
