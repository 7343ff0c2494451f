"""The handlers that make urllib behave as modules expect."""
import gzip
import http.client
import io
import socket
import ssl
import urllib.error
import urllib.request

_ALWAYS, _NEVER = ('all', 'yes', True), ('none', 'no', False)
_ABOUT_BODY = ('content-length', 'content-type', 'transfer-encoding')


class UnixHTTPConnection(http.client.HTTPConnection):
    def __init__(self, unix_socket, *args, **options):
        super().__init__(*args, **options)
        self._unix_socket = unix_socket

    def connect(self):
        self.sock = socket.socket(socket.AF_UNIX)
        try:
            self.sock.connect(self._unix_socket)
        except OSError as error:
            raise OSError('Invalid Socket File (%s): %s' % (self._unix_socket, error))
        if isinstance(self.timeout, (int, float)):
            self.sock.settimeout(self.timeout)


class UnixHTTPHandler(urllib.request.HTTPHandler):
    def __init__(self, unix_socket, **options):
        super().__init__(**options)
        self._unix_socket = unix_socket

    def http_open(self, request):
        return self.do_open(lambda *args, **options: UnixHTTPConnection(self._unix_socket, *args, **options), request)


class Redirects(urllib.request.HTTPRedirectHandler):
    """`policy` is a value of `follow_redirects`."""

    # Python has it only from 3.11.
    http_error_308 = urllib.request.HTTPRedirectHandler.http_error_302

    def __init__(self, policy):
        self._policy = policy

    def redirect_request(self, request, stream, status, reason, headers, target):
        if self._policy in ('urllib2', 'urllib'):
            return super().redirect_request(request, stream, status, reason, headers, target)
        method = request.get_method()
        if not (self._policy in _ALWAYS or (self._policy == 'safe' and method in ('GET', 'HEAD'))):
            raise urllib.error.HTTPError(target if self._policy in _NEVER else request.full_url, status, reason, headers, stream)
        data, sent = request.data, request.headers
        if status not in (307, 308):
            data, sent = None, {name: value for name, value in sent.items() if name.lower() not in _ABOUT_BODY}
            if method == 'POST' or (status != 301 and method != 'HEAD'):
                method = 'GET'
        return urllib.request.Request(target.replace(' ', '%20'), data, sent, request.origin_req_host, True, method)


def make_context(cafile=None, cadata=None, capath=None, ciphers=None, validate_certs=True, client_cert=None, client_key=None):
    context = ssl.create_default_context(cafile=cafile, cadata=cadata, capath=capath)
    if not validate_certs:
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    if ciphers:
        context.set_ciphers(':'.join(ciphers))
    if client_cert:
        context.load_cert_chain(client_cert, client_key)
    return context


def decompressed(response):
    if response.headers.get('Content-Encoding', '').lower() == 'gzip':
        # The length that was announced is that of the compressed body.
        response.fp, response.length, response.chunked = gzip.GzipFile(fileobj=io.BytesIO(response.read())), None, False
    return response
