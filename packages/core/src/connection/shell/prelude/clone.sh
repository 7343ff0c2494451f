# shellcheck shell=sh
# Copying a tree. It needs no other file, since the controller uses it too.

# _u_clone -P|-L FROM NEW
# Makes a new folder like another, or leaves nothing. It is private until it is whole. It fails:
#
#     if the tree holds a pipe, a socket or a device;
#     where cp is BusyBox's, which keeps times only together with owners;
#     where the new folder inherits an ACL, which cp would take away, or setgid, which some versions leave on every folder.
_u_clone() {
  [ -z "$(find "$1" "$2/." ! -type f ! -type d ! -type l)" ] || return
  (umask 077 && exec mkdir "$3") || return
  case $(ls -ld "$3") in
    ??????????+* | ??????[sS]*) ;;
    *) cp -R "$1" --preserve=mode,timestamps,xattr "$2/." "$3" && return ;;
  esac
  # The copy may hold folders that its own user cannot empty.
  chmod -R u+rwx "$3"
  rm -rf "$3"
  return 1
}
