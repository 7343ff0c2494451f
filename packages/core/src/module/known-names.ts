/** Collections of the `ansible` package, by namespace. A module of one may be absent without being misspelt. */
const KNOWN_NAMESPACES = `amazon arista awx azure check_point chocolatey cisco cloud cloudscale_ch community containers
  cyberark dellemc f5networks fortinet google grafana hetzner ibm infinidat infoblox junipernetworks kubernetes
  kubevirt microsoft netapp netbox openstack ovirt purestorage splunk telekom_mms theforeman vmware vultr vyos`.split(
  /\s+/,
);
const KNOWN_COLLECTIONS = ['ansible.netcommon', 'ansible.posix', 'ansible.utils', 'ansible.windows'];

export function isKnownCollection(collection: string): boolean {
  return KNOWN_COLLECTIONS.includes(collection) || KNOWN_NAMESPACES.includes(collection.replace(/\..*/, ''));
}

const MODULES_BY_COLLECTION = {
  'ansible.builtin': `add_host apt apt_key apt_repository assemble assert async_status blockinfile command copy cron
    deb822_repository debconf debug dnf dnf5 dpkg_selections expect fail fetch file find gather_facts get_url getent git
    group group_by hostname include_vars iptables known_hosts lineinfile mount_facts package package_facts pause ping
    pip raw reboot replace rpm_key script service service_facts set_fact set_stats setup shell slurp stat subversion
    systemd systemd_service sysvinit tempfile template unarchive uri user validate_argument_spec wait_for
    wait_for_connection yum yum_repository`,
  'ansible.posix': 'acl at authorized_key firewalld mount patch seboolean selinux synchronize sysctl',
  'ansible.windows': 'win_command win_copy win_file win_ping win_reboot win_service win_shell win_stat win_template',
  'community.crypto': 'openssh_keypair openssl_certificate openssl_csr openssl_dhparam openssl_privatekey',
  'community.docker': 'docker_compose docker_container docker_image docker_login docker_network docker_volume',
  'community.general': `alternatives apache2_module apk archive capabilities composer cpanm dconf filesystem flatpak gem
    git_config homebrew homebrew_cask htpasswd ini_file java_cert kernel_blacklist locale_gen lvg lvol mail make modprobe
    nmcli npm openbsd_pkg pacman pam_limits pamd parted pkgng portage redhat_subscription rhsm_repository sefcontext
    seport slack snap supervisorctl timezone ufw xml yarn zfs zypper zypper_repository`,
  'community.mysql': 'mysql_db mysql_replication mysql_user',
  'community.postgresql': 'postgresql_db postgresql_ext postgresql_privs postgresql_query postgresql_user',
  'kubernetes.core': 'helm helm_repository k8s k8s_drain k8s_info k8s_json_patch k8s_scale k8s_taint',
};

/** Modules that Ansible finds by their short names, as it has since before there were collections. */
export const SHORT_NAMES: ReadonlyMap<string, string> = new Map(
  Object.entries(MODULES_BY_COLLECTION).flatMap(([collection, names]) =>
    names.split(/\s+/).map((name) => [name, `${collection}.${name}`] as const),
  ),
);
