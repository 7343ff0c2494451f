# understudy playbook teardown.yml -e node_cleanup_cluster=NAME -e node_cleanup_user_kubeconfig=FILE
- name: Tear down the nodes of a cluster
  hosts: localhost
  gather_facts: false
  roles: [node_cleanup]
