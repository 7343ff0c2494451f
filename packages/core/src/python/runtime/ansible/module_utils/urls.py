"""HTTP on the standard library."""
import base64
import http.client
import http.cookiejar
import netrc
import os
import re
import shutil
import tempfile
import urllib.error
import urllib.request
from urllib.parse import unquote, urlparse, urlunparse

from ansible.module_utils._understudy.http import Redirects, UnixHTTPHandler, decompressed, make_context
from ansible.module_utils.common.text.converters import to_bytes

HAS_GSSAPI = False

# The options of a request, in the order in which `Request` takes them after `headers`.
_DEFAULTS = [
    ('use_proxy', True), ('force', False), ('timeout', 10), ('validate_certs', True), ('url_username', None),
    ('url_password', None), ('http_agent', None), ('force_basic_auth', False), ('follow_redirects', 'urllib2'),
    ('client_cert', None), ('client_key', None), ('cookies', None), ('unix_socket', None), ('ca_path', None),
    ('unredirected_headers', None), ('decompress', True), ('ciphers', None), ('use_netrc', True), ('context', None),
]
_FROM_PARAMS = '''url_username url_password force_basic_auth validate_certs http_agent client_cert client_key
follow_redirects use_gssapi'''.split()


class ConnectionError(Exception):
    pass


class ProxyError(ConnectionError):
    pass


class SSLValidationError(ConnectionError):
    pass


class NoSSLError(SSLValidationError):
    pass


class ParseResultDottedDict(dict):
    def __init__(self, *args, **keywords):
        super().__init__(*args, **keywords)
        self.__dict__ = self

    def as_list(self):
        return [self.get(part) for part in ('scheme', 'netloc', 'path', 'params', 'query', 'fragment')]


def generic_urlparse(parts):
    derived = {name: getattr(parts, name) for name in ('username', 'password', 'hostname', 'port')}
    return ParseResultDottedDict(parts._asdict(), **derived)


def basic_auth_header(username, password):
    return b'Basic ' + base64.b64encode(to_bytes('%s:%s' % (username, password or '')))


def url_argument_spec():
    return {
        'url': {'type': 'str'}, 'force': {'type': 'bool', 'default': False},
        'http_agent': {'type': 'str', 'default': 'ansible-httpget'}, 'use_proxy': {'type': 'bool', 'default': True},
        'validate_certs': {'type': 'bool', 'default': True}, 'force_basic_auth': {'type': 'bool', 'default': False},
        'url_username': {'type': 'str'}, 'url_password': {'type': 'str', 'no_log': True},
        'client_cert': {'type': 'path'}, 'client_key': {'type': 'path'}, 'use_gssapi': {'type': 'bool', 'default': False},
    }


def _netrc_login(hostname):
    try:
        login, _, password = netrc.netrc(os.environ.get('NETRC')).authenticators(hostname) or (None, None, None)
    except OSError:
        return None
    return basic_auth_header(login, password) if login and password else None


def _authentication(url, options):
    """The URL without a login in it, the Authorization header to send at once, and the handlers that answer a 401."""
    parts = urlparse(url)
    user, password = options['url_username'], options['url_password']
    if parts.scheme == 'ftp':
        return url, None, []
    if not user and parts.username is not None:
        user, password = unquote(parts.username), unquote(parts.password or '')
        parts = parts._replace(netloc=parts.netloc.rpartition('@')[2])
        url = urlunparse(parts)
    if not user:
        return url, _netrc_login(parts.hostname) if options['use_netrc'] else None, []
    if options['force_basic_auth']:
        return url, basic_auth_header(user, password), []
    passwords = urllib.request.HTTPPasswordMgrWithDefaultRealm()
    passwords.add_password(None, parts.netloc, user, password or '')
    return url, None, [urllib.request.HTTPBasicAuthHandler(passwords), urllib.request.HTTPDigestAuthHandler(passwords)]


def _handlers(options):
    context = options['context'] or make_context(
        options['ca_path'], **{name: options[name] for name in ('ciphers', 'validate_certs', 'client_cert', 'client_key')})
    yield urllib.request.HTTPSHandler(context=context)
    yield urllib.request.HTTPCookieProcessor(options['cookies'])
    yield Redirects(options['follow_redirects'])
    if options['unix_socket']:
        yield UnixHTTPHandler(options['unix_socket'])
    if not options['use_proxy']:
        yield urllib.request.ProxyHandler({})


def _checked_headers(headers):
    if not isinstance(headers, (dict, type(None))):
        raise ValueError('headers must be a dict')
    return headers or {}


def _check_names(options):
    for name in set(options).difference(dict(_DEFAULTS)):
        raise TypeError("Understudy's urls has no option '%s'" % name)


def _method(name):
    return lambda self, url, *args, **options: self.open(name, url, *args, **options)


class Request:
    """A session: headers, options and cookies for many requests."""

    get, options, head, post, put, patch, delete = map(_method, 'GET OPTIONS HEAD POST PUT PATCH DELETE'.split())

    def __init__(self, headers=None, *in_order, **options):
        _check_names(options)
        self.headers = _checked_headers(headers)
        vars(self).update(_DEFAULTS)
        vars(self).update(zip((name for name, _ in _DEFAULTS), in_order), **options)
        if not isinstance(self.cookies, http.cookiejar.CookieJar):
            self.cookies = http.cookiejar.CookieJar()

    def open(self, method, url, data=None, headers=None, *, last_mod_time=None, use_gssapi=False, **given):
        _check_names(given)
        options = {name: getattr(self, name) if given.get(name) is None else given[name] for name, _ in _DEFAULTS}
        if use_gssapi or (options['unix_socket'] and url.startswith('https:')):
            raise NotImplementedError("Understudy's urls supports neither GSSAPI nor TLS over a Unix socket")
        url, authorization, challenged = _authentication(url, options)
        own = {
            'User-agent': options['http_agent'],
            'Cache-control': options['force'] and 'no-cache',
            'If-modified-since': not options['force'] and last_mod_time and last_mod_time.strftime('%a, %d %b %Y %H:%M:%S GMT'),
        }
        request = urllib.request.Request(url, to_bytes(data, nonstring='passthru'), method=method.upper())
        sent = {**{name: value for name, value in own.items() if value}, **self.headers, **_checked_headers(headers)}
        unredirected = [name.lower() for name in options['unredirected_headers'] or []]
        for name, value in dict(sent, **({'Authorization': authorization} if authorization else {})).items():
            (request.add_unredirected_header if name.lower() in unredirected else request.add_header)(name, value)
        response = urllib.request.build_opener(*challenged, *_handlers(options)).open(request, timeout=options['timeout'])
        return decompressed(response) if options['decompress'] else response


def open_url(url, data=None, headers=None, method=None, use_proxy=True, force=False, last_mod_time=None, timeout=10,
             validate_certs=True, url_username=None, url_password=None, http_agent=None, force_basic_auth=False, **more):
    return Request().open(
        method or ('POST' if data else 'GET'), url, data, headers, use_proxy=use_proxy, force=force,
        last_mod_time=last_mod_time, timeout=timeout, validate_certs=validate_certs, url_username=url_username,
        url_password=url_password, http_agent=http_agent, force_basic_auth=force_basic_auth, **more)


def _describe(response, jar):
    cookies = [(cookie.name, cookie.value) for cookie in jar]
    return dict(
        {name.lower(): ', '.join(response.headers.get_all(name)) for name in response.headers},
        cookies=dict(cookies), cookies_string='; '.join('%s=%s' % pair for pair in cookies), url=response.geturl(),
        status=response.code, msg='OK (%s bytes)' % response.headers.get('Content-Length', 'unknown'))


def fetch_url(module, url, data=None, headers=None, method=None, use_proxy=None, force=False, last_mod_time=None,
              timeout=10, cookies=None, **more):
    """Gives the response and what is known of it. The status is -1 if there was none."""
    options = dict({'http_agent': 'ansible-httpget'}, **more)
    options.update((name, module.params[name]) for name in _FROM_PARAMS if name in module.params)
    use_proxy = module.params.get('use_proxy', True) if use_proxy is None else use_proxy
    jar = cookies if isinstance(cookies, http.cookiejar.CookieJar) else http.cookiejar.CookieJar()
    unanswered = {'url': url, 'status': -1}
    try:
        response = open_url(url, data, headers, method, use_proxy, force, last_mod_time, timeout, cookies=jar, **options)
        return response, _describe(response, jar)
    except urllib.error.HTTPError as error:
        received = {name.lower(): value for name, value in error.headers.items()}
        return error, dict(received, msg=str(error), url=url, body=error.read() if error.fp else '', status=error.code)
    except (ValueError, NotImplementedError) as error:
        return module.fail_json(msg=str(error), **unanswered)
    except (OSError, http.client.HTTPException) as error:
        lead = 'Request failed' if isinstance(error, urllib.error.URLError) else 'Connection failure'
        return None, dict(unanswered, msg='%s: %s' % (lead, error))


def fetch_file(module, url, *args, **options):
    """Downloads to a temporary file with the URL's extension, and gives its path."""
    stem, extension = re.match(r'(.*?)((?:\.\w{1,4}){0,2})$', os.path.basename(urlparse(url).path)).groups()
    response, info = fetch_url(module, url, *args, **options)
    if response is None or info['status'] >= 400:
        module.fail_json(msg='Failure downloading %s, %s' % (url, info['msg']))
    with tempfile.NamedTemporaryFile(dir=module.tmpdir, prefix=stem, suffix=extension, delete=False) as stream:
        shutil.copyfileobj(response, stream)
    return stream.name
