# Required, and without a default on purpose:
#   node_cleanup_cluster          the name of the Cluster object
#   node_cleanup_user_kubeconfig  the kubeconfig of the cluster whose machines are destroyed
# Optional:
#   node_cleanup_seed_kubeconfig  the kubeconfig of the cluster that holds the Cluster object

node_cleanup_cluster_api: kubermatic.k8c.io/v1
node_cleanup_machine_api: cluster.k8s.io/v1alpha1
node_cleanup_finalizer: kubermatic.k8c.io/delete-nodes
node_cleanup_annotation: kubermatic.io/skip-eviction

# How often to look whether a kind is gone, and the seconds between two looks.
node_cleanup_retries: 180
node_cleanup_delay: 10
