"""What YAML is loaded into. Plugins test for these, and Understudy gives plain values."""
from understudy.wire import VaultedText as AnsibleVaultEncryptedUnicode

AnsibleMapping, AnsibleSequence, AnsibleUnicode = dict, list, str
