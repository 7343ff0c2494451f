import hashlib
import os

from ansible.module_utils.common.text.converters import to_bytes


def secure_hash_s(data, hash_func=hashlib.sha1) -> str:
    return hash_func(to_bytes(data)).hexdigest()


def secure_hash(filename, hash_func=hashlib.sha1):
    """None unless it is a file."""
    if not os.path.exists(filename) or os.path.isdir(filename):
        return None
    digest = hash_func()
    with open(filename, 'rb') as stream:
        for block in iter(lambda: stream.read(65536), b''):
            digest.update(block)
    return digest.hexdigest()


def md5s(data) -> str:
    return secure_hash_s(data, hashlib.md5)


def md5(filename):
    return secure_hash(filename, hashlib.md5)


checksum, checksum_s = secure_hash, secure_hash_s
