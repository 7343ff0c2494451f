k3s_root: ~/k3s
k3s_api_port: 6443
k3s_server: "{{ groups['servers'] | first }}"
k3s_labels:
  topology.kubernetes.io/zone: demo
k3s_disabled: [traefik, servicelb]
