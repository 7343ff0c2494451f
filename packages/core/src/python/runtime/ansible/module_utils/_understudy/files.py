"""The part of AnsibleModule that works on files."""
import errno
import grp
import os
import pwd
import re
import stat

from ansible.module_utils.common.text.converters import to_text

FILE_COMMON_ARGUMENTS = {
    'mode': {'type': 'raw'}, 'owner': {'type': 'str'}, 'group': {'type': 'str'},
    'seuser': {'type': 'str'}, 'serole': {'type': 'str'}, 'selevel': {'type': 'str'}, 'setype': {'type': 'str'},
    'attributes': {'type': 'str', 'aliases': ['attr']}, 'unsafe_writes': {'type': 'bool', 'default': False},
}
_SHIFTS = {'u': 6, 'g': 3, 'o': 0}
_SPECIAL = {'us': stat.S_ISUID, 'gs': stat.S_ISGID, 'ot': stat.S_ISVTX}


def _umask():
    mask = os.umask(0)
    os.umask(mask)
    return mask


def _expand(path):
    return os.path.expanduser(os.path.expandvars(to_text(path)))


def _symbolic_mode(text, info):
    mode = stat.S_IMODE(info.st_mode)
    for clause in text.split(','):
        match = re.match(r'([ugoa]*)((?:[-+=][rwxXstugo]*)+)$', clause)
        if not match:
            raise ValueError('bad symbolic permission for mode: %s' % clause)
        users = (match.group(1) or 'a').replace('a', 'ugo')
        for operator, letters in re.findall(r'([-+=])(\w*)', match.group(2)):
            triple = {'r': 4, 'w': 2, 'x': 1, 'X': int(stat.S_ISDIR(info.st_mode) or mode & 0o111 > 0)}
            triple.update((user, mode >> shift & 7) for user, shift in _SHIFTS.items())
            bits = whole = 0
            for user in users:
                whole |= 7 << _SHIFTS[user] | _SPECIAL.get(user + 's', stat.S_ISVTX)
                for letter in letters:
                    bits |= triple.get(letter, 0) << _SHIFTS[user] | _SPECIAL.get(user + letter, 0)
            bits &= ~(0 if match.group(1) else _umask())
            mode = {'+': mode | bits, '-': mode & ~bits, '=': mode & ~whole | bits}[operator]
    return mode


def _note(diff, key, before, after):
    if diff is not None:
        diff.setdefault('before', {})[key] = before
        diff.setdefault('after', {})[key] = after


def _name_of(find, number):
    try:
        return find(number)[0]
    except KeyError:
        return str(number)


class Files:
    def load_file_common_arguments(self, params, path=None):
        path = path or params.get('path', params.get('dest'))
        if path is None:
            return {}
        path = _expand(path)
        if params.get('follow') and os.path.islink(path):
            path = os.path.realpath(path)
        args = {name: params.get(name) for name in FILE_COMMON_ARGUMENTS if name != 'unsafe_writes'}
        return dict(args, path=path, secontext=[args[name] for name in ('seuser', 'serole', 'setype', 'selevel')])

    def set_fs_attributes_if_different(self, file_args, changed, diff=None, expand=True):
        path = file_args['path']
        changed = self.set_context_if_different(path, file_args.get('secontext') or [], changed, diff)
        changed = self.set_owner_if_different(path, file_args.get('owner'), changed, diff, expand)
        changed = self.set_group_if_different(path, file_args.get('group'), changed, diff, expand)
        changed = self.set_mode_if_different(path, file_args.get('mode'), changed, diff, expand)
        if file_args.get('attributes') is not None:
            self.fail_json(path=path, msg="Understudy's AnsibleModule does not support the parameter 'attributes'")
        return changed

    set_file_attributes_if_different = set_directory_attributes_if_different = set_fs_attributes_if_different

    def check_file_absent_if_check_mode(self, file_path):
        return self.check_mode and not os.path.exists(file_path)

    def selinux_enabled(self):
        return os.path.exists('/sys/fs/selinux/enforce')

    def selinux_context(self, path):
        if not self.selinux_enabled():
            return [None, None, None]
        return os.getxattr(path, 'security.selinux', follow_symlinks=False).decode().rstrip('\0').split(':', 3)

    def set_context_if_different(self, path, context, changed, diff=None):
        if not any(context) or not self.selinux_enabled():
            return changed
        if self.check_mode and not os.path.lexists(path):
            return True
        before = self.selinux_context(path)
        after = [new or old for old, new in zip(before, list(context) + [None])]
        if after != before:
            _note(diff, 'secontext', before, after)
            if not self.check_mode:
                os.setxattr(path, 'security.selinux', ':'.join(after).encode(), follow_symlinks=False)
        return changed or after != before

    def set_owner_if_different(self, path, owner, changed, diff=None, expand=True):
        return self._set_id(_expand(path) if expand else path, 'owner', owner, diff) or changed

    def set_group_if_different(self, path, group, changed, diff=None, expand=True):
        return self._set_id(_expand(path) if expand else path, 'group', group, diff) or changed

    def _set_id(self, path, key, name, diff):
        if name is None or (self.check_mode and not os.path.lexists(path)):
            return name is not None
        verb, noun, find = ('chown', 'user', pwd.getpwnam) if key == 'owner' else ('chgrp', 'group', grp.getgrnam)
        try:
            wanted = int(name) if str(name).isdigit() else find(name)[2]
        except KeyError:
            self.fail_json(path=path, msg='%s failed: failed to look up %s %s' % (verb, noun, name))
        present = self.user_and_group(path, expand=False)[key == 'group']
        if present != wanted:
            _note(diff, key, present, wanted)
            self._change(path, verb, os.lchown, *((wanted, -1) if key == 'owner' else (-1, wanted)))
        return present != wanted

    def set_mode_if_different(self, path, mode, changed, diff=None, expand=True):
        path = _expand(path) if expand else path
        if mode is None or (self.check_mode and not os.path.lexists(path)):
            return changed or mode is not None
        info = os.lstat(path)
        try:
            if not isinstance(mode, int):
                mode = int(mode, 8) if re.match(r'(0o)?[0-7]+$', mode) else _symbolic_mode(mode, info)
        except ValueError as error:
            self.fail_json(path=path, msg='mode must be in octal or symbolic form', details=str(error))
        if mode == stat.S_IMODE(info.st_mode) or stat.S_ISLNK(info.st_mode):
            return changed
        _note(diff, 'mode', '0%03o' % stat.S_IMODE(info.st_mode), '0%03o' % mode)
        self._change(path, 'chmod', os.chmod, mode)
        return True

    def _change(self, path, verb, call, *args):
        try:
            if not self.check_mode:
                call(path, *args)
        except OSError as error:
            self.fail_json(path=path, msg='%s failed: %s' % (verb, error))

    def user_and_group(self, path, expand=True):
        info = os.lstat(_expand(path) if expand else path)
        return info.st_uid, info.st_gid

    def add_path_info(self, kwargs):
        path = kwargs.get('path', kwargs.get('dest'))
        if isinstance(path, (str, bytes)) and os.path.exists(path):
            info = os.lstat(path)
            kinds = [('link', os.path.islink(path)), ('directory', os.path.isdir(path)), ('hard', info.st_nlink > 1)]
            kwargs.update(
                uid=info.st_uid, gid=info.st_gid, owner=_name_of(pwd.getpwuid, info.st_uid),
                group=_name_of(grp.getgrgid, info.st_gid), mode='0%03o' % stat.S_IMODE(info.st_mode),
                state=next((kind for kind, holds in kinds if holds), 'file'), size=info.st_size)
        return kwargs

    def atomic_move(self, src, dest, unsafe_writes=False, keep_dest_attrs=True):
        """Replaces `dest` in one step, by way of a copy beside it, which so gets that folder's default ACL and label."""
        import shutil
        import tempfile

        src, dest, beside = to_text(src), to_text(dest), None
        try:
            handle, beside = tempfile.mkstemp(prefix='.ansible_tmp', dir=os.path.dirname(dest) or '.')
            os.close(handle)
            shutil.copyfile(src, beside)
            self._inherit(beside, dest if keep_dest_attrs or not os.path.exists(dest) else src)
            os.rename(beside, dest)
        except OSError as error:
            self.cleanup(beside)
            if not unsafe_writes:
                self.fail_json(msg='Unable to make %s into to %s, failed final rename: %s' % (src, dest, error))
            shutil.copyfile(src, dest)
        self.cleanup(src)

    def _inherit(self, path, model):
        import shutil

        if not os.path.exists(model):
            return os.chmod(path, 0o666 & ~_umask())
        try:
            os.chown(path, os.stat(model).st_uid, os.stat(model).st_gid)
        except OSError as error:
            if error.errno != errno.EPERM:
                raise
        shutil.copystat(model, path)
        return os.utime(path)

    def preserved_copy(self, src, dest):
        import shutil

        shutil.copyfile(src, dest)
        self._inherit(dest, src)
        shutil.copystat(src, dest)

    def backup_local(self, fn):
        import time

        if not os.path.exists(fn):
            return ''
        backup = '%s.%s.%s' % (fn, os.getpid(), time.strftime('%Y-%m-%d@%H:%M:%S~'))
        self.preserved_copy(fn, backup)
        return backup

    def cleanup(self, tmpfile):
        if tmpfile and os.path.exists(tmpfile):
            os.unlink(tmpfile)

    def digest_from_file(self, filename, algorithm):
        import hashlib

        if not os.path.exists(filename):
            return None
        if os.path.isdir(filename):
            self.fail_json(msg='attempted to take checksum of directory: %s' % filename)
        digest = hashlib.new(algorithm) if isinstance(algorithm, str) else algorithm
        with open(filename, 'rb') as stream:
            for block in iter(lambda: stream.read(65536), b''):
                digest.update(block)
        return digest.hexdigest()

    def md5(self, filename):
        return self.digest_from_file(filename, 'md5')

    def sha1(self, filename):
        return self.digest_from_file(filename, 'sha1')

    def sha256(self, filename):
        return self.digest_from_file(filename, 'sha256')

    def append_to_file(self, filename, text):
        with open(_expand(filename), 'a') as stream:
            stream.write(text)
