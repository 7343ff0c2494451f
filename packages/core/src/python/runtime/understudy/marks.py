"""Which text may be rendered. Up to 2.18 that is all but what is marked unsafe; from 2.19, only what is marked trusted.

Only text that looks like a template is ever marked. The marks are those of an installed ansible-core, if there is one,
so that its own helpers know them.
"""
import functools
import re

from understudy import run

_TEMPLATE = re.compile(r'\{[{%#]|^#jinja2:')


class _TrustedText(str):
    pass


class _OwnTrust:
    def tag(self, text: str) -> str:
        return _TrustedText(text)

    def is_tagged_on(self, text: str) -> bool:
        return isinstance(text, _TrustedText)


@functools.lru_cache(maxsize=None)
def _trust():
    if not run.core:
        return _OwnTrust()
    from ansible._internal._datatag._tags import TrustedAsTemplate

    return TrustedAsTemplate()


def looks_like_template(value) -> bool:
    return isinstance(value, str) and _TEMPLATE.search(value) is not None


def may_render(text: str) -> bool:
    return _trust().is_tagged_on(text) if run.is_at_least(19) else not hasattr(text, '__UNSAFE__')


def trusted(text: str) -> str:
    return _trust().tag(text) if run.is_at_least(19) else text


def unsafe(text: str) -> str:
    if run.is_at_least(19):
        return plain(text)
    from ansible.utils.unsafe_proxy import AnsibleUnsafeText

    return AnsibleUnsafeText(text)


def plain(text: str) -> str:
    """As `open()` would have read it."""
    return ''.join([text, ''])
