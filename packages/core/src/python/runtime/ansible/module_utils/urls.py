"""HTTP on the standard library. An argument that is not here fails by name, as any unknown keyword does."""
import base64
import ssl
import urllib.error
import urllib.request

from ansible.module_utils.common.text.converters import to_bytes

_FROM_PARAMS = 'url_username url_password force_basic_auth validate_certs http_agent client_cert client_key'.split()


class ConnectionError(Exception):
    pass


class SSLValidationError(ConnectionError):
    pass


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *args):
        return None


def basic_auth_header(username, password):
    return b'Basic ' + base64.b64encode(to_bytes('%s:%s' % (username, password or '')))


def url_argument_spec():
    return {
        'url': {'type': 'str'}, 'force': {'type': 'bool', 'default': False},
        'http_agent': {'type': 'str', 'default': 'ansible-httpget'}, 'use_proxy': {'type': 'bool', 'default': True},
        'validate_certs': {'type': 'bool', 'default': True}, 'force_basic_auth': {'type': 'bool', 'default': False},
        'url_username': {'type': 'str'}, 'url_password': {'type': 'str', 'no_log': True},
        'client_cert': {'type': 'path'}, 'client_key': {'type': 'path'},
    }


def _tls(validate_certs, ca_path, client_cert, client_key):
    context = ssl.create_default_context(cafile=ca_path)
    if not validate_certs:
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    if client_cert:
        context.load_cert_chain(client_cert, client_key)
    return urllib.request.HTTPSHandler(context=context)


def open_url(url, data=None, headers=None, method=None, use_proxy=True, force=False, last_mod_time=None, timeout=10,
             validate_certs=True, url_username=None, url_password=None, http_agent=None, force_basic_auth=False,
             follow_redirects='urllib2', client_cert=None, client_key=None, ca_path=None):
    if follow_redirects not in ('urllib2', 'none', 'no', False):
        raise NotImplementedError("Understudy's open_url does not support follow_redirects=%r" % follow_redirects)
    handlers = [_tls(validate_certs, ca_path, client_cert, client_key)]
    handlers += [] if use_proxy else [urllib.request.ProxyHandler({})]
    handlers += [] if follow_redirects == 'urllib2' else [_NoRedirects()]
    own = {
        'User-agent': http_agent,
        'Cache-control': force and 'no-cache',
        'If-modified-since': not force and last_mod_time and last_mod_time.strftime('%a, %d %b %Y %H:%M:%S GMT'),
        'Authorization': url_username and force_basic_auth and basic_auth_header(url_username, url_password),
    }
    if url_username and not force_basic_auth:
        passwords = urllib.request.HTTPPasswordMgrWithDefaultRealm()
        passwords.add_password(None, urllib.request.Request(url).host, url_username, url_password or '')
        handlers += [urllib.request.HTTPBasicAuthHandler(passwords), urllib.request.HTTPDigestAuthHandler(passwords)]
    sent = dict({name: value for name, value in own.items() if value}, **(headers or {}))
    request = urllib.request.Request(url, to_bytes(data, nonstring='passthru'), sent, method=method and method.upper())
    return urllib.request.build_opener(*handlers).open(request, timeout=timeout)


def fetch_url(module, url, data=None, headers=None, method=None, use_proxy=None, force=False, last_mod_time=None,
              timeout=10, ca_path=None):
    """Gives the response and what is known of it. The status is -1 if there was none."""
    options = {name: module.params[name] for name in _FROM_PARAMS + ['follow_redirects'] if name in module.params}
    options.setdefault('http_agent', 'ansible-httpget')
    use_proxy = module.params.get('use_proxy', True) if use_proxy is None else use_proxy
    try:
        response = open_url(url, data, headers, method, use_proxy, force, last_mod_time, timeout, ca_path=ca_path, **options)
        info = {'msg': 'OK (%s bytes)' % response.headers.get('Content-Length', 'unknown'), 'url': response.geturl()}
    except urllib.error.HTTPError as error:
        response, info = error, {'msg': str(error), 'url': url, 'body': error.read()}
    except OSError as error:
        lead = 'Request failed' if isinstance(error, urllib.error.URLError) else 'Connection failure'
        return None, {'msg': '%s: %s' % (lead, error), 'url': url, 'status': -1}
    received = {name.lower(): ', '.join(response.headers.get_all(name)) for name in response.headers}
    return response, dict(received, status=response.code, **info)
