# shellcheck shell=sh
# Undoes whatever the login has put into this shell that could change a reply. It is read before all else, even the
# marker, which `allexport` or `xtrace` would give away.
#
# bash takes options and functions from its environment. When it runs under its own name, as with
# ansible_shell_executable, it also reads the file that BASH_ENV names, which may set anything at all.

set +aCefuvx
unalias -a
unset IFS
unset -f cat cd chmod chown command cp echo env find head id jobs kill ln ls mkdir mkfifo mktemp mv printf read readlink \
  rm rmdir stat touch true umask wait

# shellcheck disable=SC3040,SC3044,SC3047 # only bash gets here
if [ -n "${BASH_VERSION-}" ]; then
  set +o pipefail
  shopt -u dotglob failglob nocaseglob nocasematch nullglob
  trap - DEBUG ERR RETURN
  unset FUNCNEST GLOBIGNORE
fi
